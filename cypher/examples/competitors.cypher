// A company's competitors, and whether it names them, they name it, or both.
// $ticker = "NVDA"
MATCH (c:Company)-[r:COMPETES_WITH {current: true}]-(rival:Company) WHERE $ticker IN c.tickers
RETURN rival.name AS competitor, c.id IN r.disclosed_by AS names_it, rival.id IN r.disclosed_by AS is_named_back
ORDER BY competitor

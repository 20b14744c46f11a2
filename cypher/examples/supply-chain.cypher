// Suppliers and their suppliers, as paths that the explorer draws.
// $ticker = "NVDA"
MATCH path = (:Company)-[:SUPPLIES*1..2 {current: true}]->(c:Company) WHERE $ticker IN c.tickers
RETURN path LIMIT 200

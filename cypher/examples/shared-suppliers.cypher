// Other companies that use the same suppliers.
// $ticker = "NVDA"
MATCH (c:Company)<-[:SUPPLIES {current: true}]-(s:Company)-[:SUPPLIES {current: true}]->(other:Company)
WHERE $ticker IN c.tickers AND NOT other.unnamed
RETURN other.name AS company, collect(s.name) AS shared ORDER BY size(shared) DESC, company

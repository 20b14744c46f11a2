// Customers of a company's customers. This is inference: it does not prove exposure.
// $ticker = "NVDA"
MATCH (c:Company)-[:SUPPLIES {current: true}]->(via:Company)-[:SUPPLIES {current: true}]->(buyer:Company)
WHERE $ticker IN c.tickers AND buyer <> c AND NOT buyer.unnamed
RETURN buyer.name AS company, collect(via.name) AS through ORDER BY company

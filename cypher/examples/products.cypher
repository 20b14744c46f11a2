// A company's products, and the end markets that they serve.
// $ticker = "NVDA"
MATCH (c:Company)-[:PRODUCES {current: true}]->(p:Product) WHERE $ticker IN c.tickers
RETURN p.name AS product, [(p)-[:SERVES]->(market:Industry) | market.name] AS markets ORDER BY product

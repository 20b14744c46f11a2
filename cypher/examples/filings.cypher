// The documents loaded for a company, newest first.
// $ticker = "NVDA"
MATCH (c:Company)-[:FILED]->(f:Filing) WHERE $ticker IN c.tickers
RETURN f.form AS form, f.exhibit AS exhibit, f.period AS period, f.filed AS filed, f.claims AS claims, f.source AS source
ORDER BY f.dated DESC

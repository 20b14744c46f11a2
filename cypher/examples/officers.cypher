// A company's current officers, and how old that knowledge is.
// $ticker = "NVDA"
MATCH (p:Person)-[r:OFFICER_OF {current: true}]->(c:Company) WHERE $ticker IN c.tickers
RETURN p.name AS officer, r.title AS title, r.last_disclosed AS last_disclosed ORDER BY officer

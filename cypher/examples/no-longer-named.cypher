// Suppliers, customers and competitors that only older filings name. That does not mean the relationship ended.
// $ticker = "NVDA"
MATCH (c:Company)-[r:SUPPLIES|COMPETES_WITH {current: false}]-(other:Company {unnamed: false})
WHERE $ticker IN c.tickers
RETURN type(r) AS type, startNode(r).name AS subject, endNode(r).name AS object, r.last_disclosed AS last_disclosed
ORDER BY last_disclosed DESC, subject, object

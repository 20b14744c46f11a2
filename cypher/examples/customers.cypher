// A company's current customers, named or not, largest share of revenue first.
// $ticker = "NVDA"
MATCH (c:Company)-[r:SUPPLIES {current: true}]->(customer:Company) WHERE $ticker IN c.tickers
RETURN customer.name AS customer, r.share AS share, r.share_year AS year, r.period AS period, r.quote AS quote
ORDER BY coalesce(share, 0) DESC, customer

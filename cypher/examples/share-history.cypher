// How each customer's share of a company's revenue has moved from filing to filing.
// $ticker = "NVDA"
MATCH (c:Company)<-[:SUBJECT]-(claim:Claim {type: 'SUPPLIES'})-[:OBJECT]->(customer:Company)
WHERE $ticker IN c.tickers AND claim.share IS NOT NULL
RETURN DISTINCT customer.name AS customer, claim.period AS period, claim.form AS form, claim.share AS share
ORDER BY customer, period

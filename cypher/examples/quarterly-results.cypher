// Reported GAAP revenue and earnings per share, by quarter.
// $ticker = "NVDA"
MATCH (c:Company)-[:REPORTED]->(e:Earnings {kind: 'actual', basis: 'gaap', span: 'quarter'})
WHERE $ticker IN c.tickers AND e.revenue IS NOT NULL
WITH e ORDER BY e.filed DESC
WITH e.end AS quarter_end, collect(e)[0] AS latest
RETURN quarter_end, latest.revenue AS revenue, latest.gross_margin AS gross_margin, latest.eps_diluted AS eps
ORDER BY quarter_end DESC

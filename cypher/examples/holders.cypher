// Who holds a company: portfolios, 13F filers and insiders.
// $ticker = "NVDA"
MATCH (holder)-[r:HOLDS {current: true}]->(c:Company) WHERE $ticker IN c.tickers
RETURN holder.name AS holder, r.shares AS shares, r.value AS value, r.weight AS weight, r.period AS period
ORDER BY coalesce(shares, 0) DESC, holder

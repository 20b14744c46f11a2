// What a company bought or agreed to buy, with called-off deals, which have a claim and no edge.
// $ticker = "NVDA"
MATCH (c:Company)<-[:SUBJECT]-(claim:Claim {type: 'ACQUIRED'})-[:OBJECT]->(target:Company) WHERE $ticker IN c.tickers
WITH target, claim ORDER BY claim.dated DESC, claim.ended DESC
WITH target, collect(claim)[0] AS latest
RETURN target.name AS target, latest.status AS status, latest.period AS period, latest.quote AS quote ORDER BY target

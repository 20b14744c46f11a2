// A company's suppliers as they were known on a day. Dated questions read claims, not edges.
// $ticker = "NVDA"
// $day = "2025-06-30"
MATCH (s:Company)<-[:SUBJECT]-(claim:Claim {type: 'SUPPLIES'})-[:OBJECT]->(c:Company)
WHERE $ticker IN c.tickers AND claim.filed <= $day AND NOT claim.ended
  AND (claim.superseded IS NULL OR claim.superseded > $day)
RETURN s.name AS supplier, max(claim.filed) AS filed ORDER BY supplier

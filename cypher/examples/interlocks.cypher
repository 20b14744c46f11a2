// Directors who sit on two boards, with any commercial tie between the two companies.
// $limit = 100
MATCH (a:Company)<-[:DIRECTOR_OF {current: true}]-(p:Person)-[:DIRECTOR_OF {current: true}]->(b:Company)
WHERE a.id < b.id
RETURN p.name AS director, a.name AS company, b.name AS other,
       [(a)-[r:SUPPLIES|COMPETES_WITH|PARTNERS_WITH]-(b) WHERE r.current | type(r)] AS ties
ORDER BY size(ties) DESC, director, company LIMIT $limit

// Suppliers that several holdings of one portfolio share.
// $holdings = 2
MATCH (p:Portfolio)-[:HOLDS {current: true}]->(held:Company)<-[:SUPPLIES {current: true}]-(s:Company)
WITH p, s, collect(held.name) AS dependants WHERE size(dependants) >= $holdings
RETURN p.name AS portfolio, s.name AS supplier, dependants ORDER BY size(dependants) DESC, supplier

// Directors with at least this many current board seats.
// $seats = 2
MATCH (p:Person)-[:DIRECTOR_OF {current: true}]->(c:Company)
WITH p, collect(c.name) AS boards WHERE size(boards) >= $seats
RETURN p.name AS director, boards ORDER BY size(boards) DESC, director

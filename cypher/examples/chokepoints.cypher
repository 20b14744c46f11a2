// The suppliers that most companies depend on.
// $limit = 20
MATCH (s:Company)-[:SUPPLIES {current: true}]->(c:Company {unnamed: false})
RETURN s.name AS supplier, count(c) AS customers ORDER BY customers DESC, supplier LIMIT $limit

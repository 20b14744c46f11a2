// Subsidiaries in the latest Exhibits 21, by parent.
// $limit = 100
MATCH (s:Company)-[r:SUBSIDIARY_OF {current: true}]->(parent:Company)
RETURN parent.name AS parent, s.name AS subsidiary, r.jurisdiction AS jurisdiction
ORDER BY parent, subsidiary LIMIT $limit

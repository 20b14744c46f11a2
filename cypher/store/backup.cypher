// A logical export and import. LABEL and TARGET are replaced by labels from a fixed list, so that indexes are used.

// name: nodes
MATCH (n:LABEL) WHERE n.id > $after WITH n ORDER BY n.id LIMIT $page RETURN properties(n) AS node

// name: relationships
MATCH (n:LABEL) WHERE n.id > $after WITH n ORDER BY n.id LIMIT $page
RETURN n {.id, out: [(n)-[r]->(m) WHERE any(label IN labels(m) WHERE label IN $labels) |
  [type(r), [label IN labels(m) WHERE label IN $labels][0], m.id, properties(r)]]} AS node

// name: put_nodes
UNWIND $rows AS row CREATE (n:LABEL) SET n = row.node, n:$(row.labels)
WITH n, row WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(n, 'embedding', row.vector)

// name: put_relationships
UNWIND $rows AS row MATCH (a:LABEL {id: row.source}), (b:TARGET {id: row.target})
USING INDEX SEEK a:LABEL(id) USING INDEX SEEK b:TARGET(id)
CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties

// name: set_state
MATCH (n:Filingraph {id: 'state'}) SET n += $state

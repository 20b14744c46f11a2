// Claims, and the edges that sum them up.
// Statistics lag behind an ingest. Without hints, several look-ups in one MATCH can be planned as a product of scans.

// name: put
UNWIND $rows AS row
MATCH (s:Entity {id: row.subject}), (o:Entity {id: row.object}), (p:Passage {id: row.passage})
USING INDEX SEEK s:Entity(id) USING INDEX SEEK o:Entity(id) USING INDEX SEEK p:Passage(id)
CREATE (s)<-[:SUBJECT]-(c:Claim)-[:OBJECT]->(o), (c)-[:STATED_IN]->(p) SET c = row

// name: put_rejected
UNWIND $rows AS row CREATE (c:Rejected) SET c = row

// name: update
UNWIND $rows AS row MATCH (c:Claim {id: row.id}) SET c.current = row.current, c.superseded = row.superseded

// name: take_of_names
UNWIND $rows AS row
WITH row.doc AS doc, collect(row.id) AS names
MATCH (c:Claim {doc: doc}) WHERE c.subject_name IN names OR c.object_name IN names
WITH c, properties(c) AS found DETACH DELETE c RETURN found

// name: take_of_documents
UNWIND $rows AS doc
CALL (doc) { MATCH (c:Claim {doc: doc}) RETURN c UNION ALL MATCH (c:Rejected {doc: doc}) RETURN c }
WITH c, properties(c) AS found DETACH DELETE c RETURN found

// name: exposed
UNWIND $rows AS row
CALL (row) {
  MATCH (c:Claim {filer: row.filer}) RETURN c
  UNION MATCH (c:Claim {object: row.filer}) WHERE c.type IN ['OFFICER_OF', 'DIRECTOR_OF'] RETURN c
}
WITH c WHERE NOT c.ended AND (c.superseded IS NULL OR c.superseded >= row.since)
RETURN DISTINCT c.pair AS found

// name: of_pairs
UNWIND $rows AS pair MATCH (c:Claim {pair: pair}) RETURN properties(c) AS found

// name: filings
UNWIND $rows AS filer MATCH (f:Filing {filer: filer}) RETURN properties(f) AS found

// name: drop_edges
// With both ends bound, Neo4j looks from the one with fewer relationships, so a hub is not expanded.
UNWIND $rows AS row
MATCH (a:Entity {id: row[1]}), (b:Entity {id: row[2]})
USING INDEX SEEK a:Entity(id) USING INDEX SEEK b:Entity(id)
WITH a, b, row SKIP 0
MATCH (a)-[r:SUPPLIES|COMPETES_WITH|PARTNERS_WITH|ACQUIRED|SUBSIDIARY_OF|OFFICER_OF|DIRECTOR_OF|PRODUCES|SERVES|OPERATES_IN|FACES|CONCERNS|HOLDS]->(b)
WHERE type(r) = row[0]
DELETE r

// name: put_edges
UNWIND $rows AS row
MATCH (a:Entity {id: row.source}), (b:Entity {id: row.target})
USING INDEX SEEK a:Entity(id) USING INDEX SEEK b:Entity(id)
CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties

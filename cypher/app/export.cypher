// Each statement returns the page of rows that follows the key $after.

// name: claims
MATCH (c:Claim) WHERE c.id > $after
WITH c ORDER BY c.id LIMIT $limit
MATCH (s)<-[:SUBJECT]-(c)-[:OBJECT]->(o)
OPTIONAL MATCH (f:Filing {id: c.doc})
RETURN c.id AS key,
       [c {.*, subject_name: s.name, subject_kind: s.kind, object_name: o.name, object_kind: o.kind,
           filer_name: f.filer_name, source: f.source, accession: f.accession}] AS rows
ORDER BY key

// name: edges
MATCH (s:Entity) WHERE s.id > $after
WITH s ORDER BY s.id LIMIT $limit
RETURN s.id AS key,
       COLLECT {
         MATCH (s)-[r]->(o:Entity)
         RETURN r {.*, type: type(r), subject: s.id, subject_name: s.name, subject_kind: s.kind,
                   object: o.id, object_name: o.name, object_kind: o.kind} AS row
         ORDER BY type(r), o.id
       } AS rows
ORDER BY key

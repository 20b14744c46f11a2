// What is loaded.

// name: filings
MATCH (f:Filing) RETURN f AS filing ORDER BY f.filer_name, f.dated, f.source, f.exhibit

// name: passage
MATCH (f:Filing)-[:HAS_PASSAGE]->(p:Passage {id: $id}) RETURN p {.*, embedding: null} AS passage, f AS filing

// name: forms
MATCH (f:Filing) RETURN coalesce(split(f.exhibit, '.')[0], f.form, 'other') AS form, count(*) AS documents

// name: totals
RETURN COUNT { (:Passage) } AS passages, COUNT { (:Claim) } AS claims,
       COUNT { (p:Passage) WHERE p.hash IS NOT NULL }
       - COUNT { MATCH (f:Filing {embedded: false}) MATCH (p:Passage {doc: f.id})
                 WHERE p.hash IS NOT NULL AND p.embedding IS NULL } AS embedded,
       COUNT { (:Filing {embedded: false}) } AS awaiting_vectors

// name: entities
UNWIND $names AS name RETURN name, COUNT { MATCH (:$(name)) } AS count

// name: edges
UNWIND $names AS name RETURN name, COUNT { MATCH ()-[:$(name)]->() } AS count

// name: unsectioned
MATCH (f:Filing) WHERE NOT f.sectioned RETURN f.source AS source ORDER BY source

// name: failed
MATCH (i:Input) WHERE i.id STARTS WITH 'failed:' RETURN i.source AS source, i.cause AS cause ORDER BY source

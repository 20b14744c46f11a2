// Passages' vectors, which follow their documents and are shared by a hash of the embedded text.

// name: set_model
MATCH (n:Filingraph {id: 'state'}) SET n.embedder = $model

// name: claim_model
MATCH (n:Filingraph {id: 'state'}) SET n.embedder = coalesce(n.embedder, $model) RETURN n.embedder AS model

// name: waiting
MATCH (f:Filing {embedded: false}) RETURN f.id AS id ORDER BY id

// name: missing
MATCH (p:Passage {doc: $doc}) WHERE p.hash IS NOT NULL AND p.embedding IS NULL
  AND NOT EXISTS { (twin:Passage {hash: p.hash}) WHERE twin.embedding IS NOT NULL }
RETURN p AS passage

// name: put
UNWIND $rows AS row MATCH (p:Passage {hash: row.hash}) WHERE p.embedding IS NULL
CALL db.create.setNodeVectorProperty(p, 'embedding', row.vector)

// name: share
UNWIND $rows AS doc MATCH (p:Passage {doc: doc}) WHERE p.hash IS NOT NULL AND p.embedding IS NULL
CALL (p) { MATCH (twin:Passage {hash: p.hash}) WHERE twin.embedding IS NOT NULL RETURN twin.embedding AS vector LIMIT 1 }
CALL db.create.setNodeVectorProperty(p, 'embedding', vector)

// name: mark
UNWIND $rows AS doc MATCH (f:Filing {id: doc})
SET f.embedded = NOT EXISTS { (p:Passage {doc: doc}) WHERE p.hash IS NOT NULL AND p.embedding IS NULL }

// name: of_documents
UNWIND $rows AS doc MATCH (p:Passage {doc: doc}) WHERE p.embedding IS NOT NULL
RETURN {hash: p.hash, vector: p.embedding} AS found

// name: restore
UNWIND $rows AS row MATCH (p:Passage {hash: row.hash}) USING INDEX p:Passage(hash) WHERE p.doc IN $documents
CALL db.create.setNodeVectorProperty(p, 'embedding', row.vector)

// name: unmark_all
MATCH (f:Filing) SET f.embedded = false

// name: clear
MATCH (p:Passage) WHERE p.embedding IS NOT NULL CALL (p) { REMOVE p.embedding } IN TRANSACTIONS OF 5000 ROWS

// The schema's version, the writers' lock, and what depends on the server.

// name: state
MATCH (n:Filingraph) RETURN properties(n) AS state ORDER BY n.id DESC

// name: record
MERGE (n:Filingraph {id: 'state'}) SET n.schema = $number

// name: lock
MATCH (n:Filingraph {id: 'state'}) SET n.locked = true REMOVE n.locked

// name: set_generation
// On a node of its own, as it is set from outside the transaction that holds the lock.
MERGE (n:Filingraph {id: 'clock'}) SET n.generation = $generation

// name: end_generation
// Unless the next writer has begun its commit meanwhile.
MATCH (n:Filingraph {id: 'clock'}) SET n.generation = CASE n.generation WHEN $generation THEN randomUUID() ELSE n.generation END

// name: filtering_vector_index
CYPHER 25 CREATE VECTOR INDEX passage_vectors IF NOT EXISTS FOR (n:Passage) ON n.embedding WITH [n.doc]
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.type`: 'scalar'}}

// name: vector_index
CREATE VECTOR INDEX passage_vectors IF NOT EXISTS FOR (n:Passage) ON n.embedding
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine'}}

// name: drop_vector_index
DROP INDEX passage_vectors IF EXISTS

// name: await_indexes
CALL db.awaitIndexes(600)

// name: labels
CALL db.labels() YIELD label RETURN label

// name: counts_agree
// Constant-time counts that agree in a graph that only we write. Only when they do not is it scanned.
RETURN COUNT { (:Entity) } = COUNT { (:Company) } + COUNT { (:Person) } + COUNT { (:Product) }
         + COUNT { (:Industry) } + COUNT { (:Risk) } + COUNT { (:Portfolio) }
   AND COUNT { (:Passage) } = COUNT { ()-[:HAS_PASSAGE]->() }
   AND COUNT { (:Claim) } = COUNT { ()-[:STATED_IN]->() }
   AND COUNT { (:Earnings) } = COUNT { ()-[:REPORTED]->() }
   AND NOT EXISTS { (f:Filing) WHERE f.slot IS NULL } AS agree

// name: foreign
MATCH (n:$($label))
WHERE NOT $ours OR NOT (n:Entity OR n.doc IS NOT NULL OR n.slot IS NOT NULL OR n:Decision OR n:Input)
RETURN 1 LIMIT 1

// name: clear
MATCH (n:LABEL) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS

// name: connections
CALL dbms.listConnections() YIELD connectionId RETURN connectionId AS id

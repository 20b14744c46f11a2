// Similarities are Neo4j's (1 + cosine) / 2, and null for a passage with no vector.

// name: nearest
CALL db.index.vector.queryNodes('passage_vectors', $reach, $vector) YIELD node AS p, score
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage,
       score AS similarity
LIMIT $limit

// name: nearest_in_documents
CYPHER 25
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_vectors FOR $vector WHERE p.doc IN $docs LIMIT $limit) SCORE AS score
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage,
       score AS similarity

// name: nearest_by_scan
MATCH (p:Passage)
WHERE p.doc IN $docs AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, vector.similarity.cosine(p.embedding, $vector) AS similarity
WHERE similarity IS NOT NULL
WITH p, similarity ORDER BY similarity DESC LIMIT $limit
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage, similarity

// name: matching
CALL db.index.fulltext.queryNodes('passage_text', $lucene, {limit: $reach}) YIELD node AS p, score
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, score LIMIT $limit
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage,
       vector.similarity.cosine(p.embedding, $vector) AS similarity, score AS bm25

// name: statements
MATCH (p:Passage {doc: $doc}) WHERE p.statement IS NOT NULL
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage
ORDER BY p.seq

// name: by_id
MATCH (p:Passage) WHERE p.id IN $ids
RETURN p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement} AS passage

// name: openings
UNWIND $docs AS doc
MATCH (p:Passage {id: doc + '#0'})
RETURN doc, left(p.text, 600) AS text

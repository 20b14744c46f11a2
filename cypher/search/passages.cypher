// `found` lists [passage, similarity, full-text score] in one row, which is quicker to fetch than a row for each.
// Similarities are Neo4j's (1 + cosine) / 2, and null for a passage with no vector.

// name: nearest
CALL db.index.vector.queryNodes('passage_vectors', $reach, $vector) YIELD node AS p, score
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, score LIMIT $limit
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement}, score]) AS found

// name: nearest_in_documents
CYPHER 25
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_vectors FOR $vector WHERE p.doc IN $docs LIMIT $limit) SCORE AS score
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement}, score]) AS found

// name: nearest_by_scan
MATCH (p:Passage)
WHERE p.doc IN $docs AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, vector.similarity.cosine(p.embedding, $vector) AS similarity
WHERE similarity IS NOT NULL
WITH p, similarity ORDER BY similarity DESC LIMIT $limit
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement}, similarity]) AS found

// name: matching
CALL db.index.fulltext.queryNodes('passage_text', $lucene, {limit: $reach}) YIELD node AS p, score
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, score LIMIT $limit
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement},
                vector.similarity.cosine(p.embedding, $vector), score]) AS found

// name: statements
MATCH (p:Passage {doc: $doc}) WHERE p.statement IS NOT NULL
WITH p ORDER BY p.seq
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement}]) AS found

// name: by_id
MATCH (p:Passage) WHERE p.id IN $ids
RETURN collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement}]) AS found

// name: openings
UNWIND $docs AS doc
MATCH (p:Passage {id: doc + '#0'})
RETURN doc, left(p.text, 600) AS text

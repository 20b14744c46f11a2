// `gather` runs any of the sources below in one round trip. A source yields passages, each with its full-text score.

// name: gather
// One row of [passage, similarity, full-text score], which is quicker to fetch than a row for each.
// A similarity is (1 + cosine) / 2, and null where either vector is missing.
CALL () {
SOURCES
}
WITH p, max(bm25) AS bm25
WITH collect([p {.id, .doc, .seq, .page, .text, .section, .item, .heading, .speaker, .statement},
              vector.similarity.cosine(p.embedding, $vector), bm25]) AS found
OPTIONAL MATCH (clock:Filingraph {id: 'clock'})
RETURN found, clock.generation AS generation

// name: nearest
CALL db.index.vector.queryNodes('passage_vectors', $vector_reach, $vector) YIELD node AS p
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
RETURN p, 0.0 AS bm25 LIMIT $limit

// name: nearest_in_documents
// Cypher 25 only.
MATCH (p:Passage) SEARCH p IN (VECTOR INDEX passage_vectors FOR $vector WHERE p.doc IN $docs LIMIT $limit)
RETURN p, 0.0 AS bm25

// name: nearest_by_scan
MATCH (p:Passage)
WHERE p.doc IN $docs AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
WITH p, vector.similarity.cosine(p.embedding, $vector) AS similarity
WHERE similarity IS NOT NULL
WITH p ORDER BY similarity DESC LIMIT $limit
RETURN p, 0.0 AS bm25

// name: matching
CALL db.index.fulltext.queryNodes('passage_text', $lucene, {limit: $text_reach}) YIELD node AS p, score
WHERE ($docs IS NULL OR p.doc IN $docs) AND ($sections IS NULL OR p.section IN $sections OR p.statement IN $sections)
RETURN p, score AS bm25 LIMIT $limit

// name: statements
MATCH (p:Passage) WHERE p.doc IN $reports AND p.statement IN $statements
RETURN p, 0.0 AS bm25

// name: by_id
MATCH (p:Passage) WHERE p.id IN $ids
RETURN p, 0.0 AS bm25

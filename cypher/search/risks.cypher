// name: similarities
// For each risk factor of these documents, how near its nearest passage is to each vector.
MATCH (c:Claim) WHERE c.doc IN $docs AND c.type = 'FACES' AND c.first_passage IS NOT NULL
WITH c, COLLECT {
  UNWIND range(c.first_passage, c.last_passage) AS seq
  MATCH (p:Passage {id: c.doc + '#' + toString(seq)}) RETURN p
} AS passages
RETURN c.id AS claim, c.doc AS doc, c.object AS risk, c.quote AS heading, c.first_passage AS first,
       c.last_passage AS last,
       [vector IN $vectors | reduce(best = 0.5, s IN [p IN passages | vector.similarity.cosine(p.embedding, vector)] |
          CASE WHEN s > best THEN s ELSE best END)] AS similarities
ORDER BY doc, first, claim

// name: concerning
MATCH (c:Claim) WHERE c.doc IN $docs AND c.type = 'CONCERNS' AND c.object IN $parties
RETURN c.id AS claim, c.doc AS doc, c.subject AS risk, c.object AS party
ORDER BY claim

// name: claims
MATCH (c:Claim) WHERE c.id IN $ids
MATCH (s:Entity {id: c.subject}), (o:Entity {id: c.object}), (p:Passage {id: c.passage})
RETURN properties(c) AS claim, p {.id, .section, .item, .page} AS passage,
       s {.id, .name, .kind, .unnamed, .tickers, .filer} AS subject,
       o {.id, .name, .kind, .unnamed, .tickers, .filer} AS object

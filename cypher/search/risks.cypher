// name: factors
// The risk factors of these documents, each with its passages and how near they are to the vector, as (1 + cosine) / 2.
MATCH (c:Claim) WHERE c.doc IN $docs AND c.type = 'FACES' AND c.first_passage IS NOT NULL
WITH c, COLLECT {
  UNWIND range(c.first_passage, c.last_passage) AS seq
  MATCH (p:Passage {id: c.doc + '#' + toString(seq)})
  RETURN p {.id, .text, .section, .item, .page, similarity: vector.similarity.cosine(p.embedding, $vector)}
} AS passages
RETURN c.id AS claim, c.doc AS doc, c.object AS risk, c.quote AS heading, passages
ORDER BY doc, c.first_passage, size(split(passages[0].text, heading)[0])

// name: naming
// The filers whose risk factors name these parties.
MATCH (c:Claim) WHERE c.object IN $parties AND c.type = 'CONCERNS'
RETURN DISTINCT c.filer AS filer ORDER BY filer

// name: concerning
MATCH (c:Claim) WHERE c.doc IN $docs AND c.type = 'CONCERNS' AND c.object IN $parties
RETURN c.id AS claim, c.doc AS doc, c.subject AS risk, c.object AS party, c.quote AS quote
ORDER BY claim

// name: claims
MATCH (c:Claim) WHERE c.id IN $ids
MATCH (s:Entity {id: c.subject}), (o:Entity {id: c.object}), (p:Passage {id: c.passage})
RETURN properties(c) AS claim, p {.id, .section, .item, .page} AS passage,
       s {.id, .name, .kind, .unnamed, .tickers, .filer} AS subject,
       o {.id, .name, .kind, .unnamed, .tickers, .filer} AS object

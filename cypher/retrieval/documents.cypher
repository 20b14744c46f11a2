// name: claims
// What one or more documents state, for comparing them.
MATCH (c:Claim) WHERE c.doc IN $docs AND c.type IN $types
MATCH (s:Entity {id: c.subject}), (o:Entity {id: c.object}), (p:Passage {id: c.passage})
RETURN properties(c) AS claim, p {.id, .section, .item, .page} AS passage,
       s {.id, .name, .kind, .unnamed, .tickers, .filer} AS subject,
       o {.id, .name, .kind, .unnamed, .tickers, .filer} AS object
ORDER BY c.share IS NULL, p.seq, c.id;

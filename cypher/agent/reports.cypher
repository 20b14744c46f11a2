// name: passages
// One document's passages in order: those of some sections, or all.
MATCH (p:Passage {doc: $doc})
WHERE size($sections) = 0 OR p.section IN $sections
RETURN p {.id, .text, .page, .section, .item, .speaker} AS passage
ORDER BY p.seq

// name: holder
// The passage of a page that a row stands in.
MATCH (p:Passage {doc: $doc})
WHERE p.page = $page AND p.text CONTAINS $text
RETURN p.id AS id
ORDER BY p.seq
LIMIT 1

// name: risk_headings
MATCH (c:Claim {doc: $doc, type: 'FACES'})
RETURN c.passage AS passage, c.quote AS quote
ORDER BY c.id

// name: guidance
MATCH (e:Earnings {kind: 'guidance'})
WHERE e.doc IN $docs
RETURN e.figures AS figures

// name: stale
// The evidence that the graph does not bear out. An analyst's own claim has no passage, so its quote is its note.
UNWIND $items AS item
OPTIONAL MATCH (p:Passage {id: item.passage})
OPTIONAL MATCH (c:Claim {id: item.claim})
WITH item,
     coalesce(CASE WHEN item.passage IS NULL THEN c.quote ELSE p.text END CONTAINS item.quote, false) AS stands,
     item.type IS NULL OR coalesce(
       c.type = item.type
       AND ([c.subject, c.object] = item.pair OR (c.type IN $symmetric AND [c.object, c.subject] = item.pair))
       AND (item.passage IS NULL OR c.passage = item.passage
            OR (p.doc = c.doc AND c.first_passage <= p.seq <= c.last_passage))
       AND (item.share IS NULL OR c.share = item.share),
     false) AS holds
WHERE NOT (stands AND holds)
RETURN DISTINCT item.index AS index, stands

// name: stated
// A claim of this type from the first of a pair to the second, filed by the day if there is one.
UNWIND $pairs AS pair
MATCH (c:Claim {subject: pair[0], object: pair[1], type: $type})
WHERE NOT c.ended AND ($day IS NULL OR c.filed <= $day)
RETURN c.id AS id
LIMIT 1

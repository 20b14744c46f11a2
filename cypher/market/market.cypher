// name: company
// Of a company's tickers, one that has prices loaded comes first.
MATCH (c:Entity {id: $company})
OPTIONAL MATCH (c)-[:HAS_PRICES]->(p:PriceSeries)
WITH c, collect(p.ticker) AS priced, min(p.ticker) AS other
RETURN c.name AS name, coalesce([t IN c.tickers WHERE t IN priced][0], other, c.tickers[0]) AS ticker

// name: filer
MATCH (f:Filing {id: $doc})
RETURN f.filer AS filer, f.annual AS annual, f.dated AS dated

// name: earnings
MATCH (:Entity {id: $company})-[:REPORTED]->(e:Earnings)
WHERE e.kind IN $kinds
MATCH (f:Filing {id: e.doc})
RETURN properties(e) AS earnings, f {.id, .source, .form, .filed, .accepted} AS filing
ORDER BY e.doc, e.end, e.span, e.basis, e.reported

// name: prices
MATCH (c:Entity)-[:HAS_PRICES]->(p:PriceSeries)
WHERE p.ticker IN $tickers
MATCH (f:Filing {id: p.doc})
RETURN c.name AS name, p.ticker AS ticker, p.vendor AS vendor, p.basis AS basis,
       p.dates AS dates, p.closes AS closes, p.volumes AS volumes, f.source AS source

// name: acceptance
MATCH (f:Filing)
WHERE f.id IN $docs AND f.accepted IS NOT NULL
RETURN f.accepted AS accepted

// name: calls
// Passages that may give the time of the conference call.
MATCH (f:Filing)-[:HAS_PASSAGE]->(p:Passage)
WHERE f.id IN $docs AND any(word IN ['call', 'webcast', 'teleconference'] WHERE toLower(p.text) CONTAINS word)
RETURN p.text AS text
ORDER BY f.id, p.seq

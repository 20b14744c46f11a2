// Filings, and the nodes that belong to one.

// name: copies
UNWIND $rows AS row
CALL (row) {
  MATCH (f:Filing {id: row.id}) RETURN f
  UNION MATCH (f:Filing {slot: row.slot}) RETURN f
  UNION MATCH (f:Filing {source: row.source}) RETURN f
}
RETURN properties(f) AS found

// name: by_id
UNWIND $rows AS id MATCH (f:Filing {id: id}) RETURN properties(f) AS found

// name: find
MATCH (f:Filing)
WHERE $text IN [f.id, f.accession, f.source] OR f.source = $name
   OR EXISTS { (c:Company)-[:FILED]->(f) WHERE toUpper($text) IN c.tickers }
RETURN f AS filing ORDER BY f.dated, f.source
UNION ALL MATCH (i:Input {id: 'failed:' + $name}) RETURN i AS filing

// name: put
UNWIND $rows AS row
CREATE (f:Filing) SET f = row.filing
WITH f, row UNWIND row.passages AS passage
CREATE (f)-[:HAS_PASSAGE]->(p:Passage) SET p = passage

// name: put_earnings
UNWIND $rows AS row CREATE (n:Earnings) SET n = row

// name: put_prices
UNWIND $rows AS row CREATE (n:PriceSeries) SET n = row

// name: drop_claims
UNWIND $rows AS doc MATCH (c:Claim {doc: doc}) WITH c, c.pair AS pair DETACH DELETE c RETURN pair AS found

// name: drop_names
UNWIND $rows AS doc MATCH (n:Name {doc: doc}) WITH n, n {.entity, .kind, .key} AS found DELETE n RETURN found

// name: drop
UNWIND $rows AS doc
CALL (doc) {
  MATCH (n:Passage {doc: doc}) RETURN n
  UNION ALL MATCH (n:Rejected {doc: doc}) RETURN n
  UNION ALL MATCH (n:Earnings {doc: doc}) RETURN n
  UNION ALL MATCH (n:PriceSeries {doc: doc}) RETURN n
  UNION ALL MATCH (n:Filing {id: doc}) RETURN n
}
DETACH DELETE n

// name: known_input
MATCH (i:Input {id: $id}) WHERE i.extractor = $extractor RETURN 1

// name: drop_inputs
UNWIND $rows AS id MATCH (i:Input {id: id}) DELETE i

// name: put_inputs
UNWIND $rows AS row MERGE (i:Input {id: row.id}) SET i = row

// name: forget_inputs
MATCH (i:Input) WHERE any(slot IN i.slots WHERE slot IN $rows) DELETE i

// Relationships between a document's nodes and the entities that its names mean.

// name: file
UNWIND $rows AS row
MATCH (f:Filing {id: row.doc}), (e:Entity {id: row.entity})
USING INDEX SEEK f:Filing(id) USING INDEX SEEK e:Entity(id)
CREATE (e)-[:FILED]->(f) SET f.filer = row.entity

// name: mention
UNWIND $rows AS row MATCH (e:Entity {id: row.entity})
UNWIND row.passages AS id MATCH (p:Passage {id: id})
CREATE (p)-[:MENTIONS]->(e)

// name: own
UNWIND $rows AS doc
CALL (doc) {
  MATCH (n:Earnings {doc: doc}) RETURN n, 'REPORTED' AS type
  UNION ALL MATCH (n:PriceSeries {doc: doc}) RETURN n, 'HAS_PRICES' AS type
}
WITH n, type WHERE NOT EXISTS { ()-->(n) }
MATCH (name:Name {id: n.name}) MATCH (e:Entity {id: name.entity})
CREATE (e)-[:$(type)]->(n)

// name: names_meaning
UNWIND $rows AS row MATCH (n:Name {doc: row.doc}) USING INDEX n:Name(doc)
WHERE n.entity = row.entity RETURN properties(n) AS found

// name: filers
UNWIND $rows AS id MATCH (f:Filing {id: id}) RETURN f {.id, .filer} AS found

// name: unlink
UNWIND $rows AS row
CALL (row) {
  UNWIND row.passages AS id MATCH (:Passage {id: id})-[r:MENTIONS]->(e) RETURN r, e
  UNION ALL MATCH (:Filing {id: row.doc})<-[r:FILED]-(e) RETURN r, e
  UNION ALL MATCH (:Earnings {doc: row.doc})<-[r:REPORTED]-(e) RETURN r, e
  UNION ALL MATCH (:PriceSeries {doc: row.doc})<-[r:HAS_PRICES]-(e) RETURN r, e
}
WITH r WHERE e.id = row.entity
DELETE r

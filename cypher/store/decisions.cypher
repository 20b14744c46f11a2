// Analysts' corrections.

// name: all
MATCH (d:Decision) RETURN properties(d) AS decision ORDER BY d.at, d.id

// name: put
UNWIND $rows AS row CREATE (d:Decision) SET d = row

// name: take
UNWIND $rows AS group MATCH (d:Decision {group: group})
WITH d, properties(d) AS found ORDER BY d.id DELETE d RETURN found

// name: documents_in_slots
UNWIND $rows AS slot MATCH (f:Filing {slot: slot}) RETURN f.id AS found

// name: claims_as_written
UNWIND $rows AS id MATCH (c:Claim {id: id})
MATCH (s:Name {id: c.subject_name}), (o:Name {id: c.object_name})
USING INDEX SEEK s:Name(id) USING INDEX SEEK o:Name(id)
RETURN {slot: s.slot, type: c.type, name: s.name, other: o.name} AS found ORDER BY id

// name: candidates
MATCH (e:Company|Person) WHERE NOT coalesce(e.unnamed, false) AND NOT e.id STARTS WITH 'subsidiary:'
WITH e, COUNT { (e)<-[:SUBJECT|OBJECT]-() } AS claims WHERE claims > 0 OR e.filer
RETURN e.id AS id, e.kind AS kind, e.name AS name, e.cik AS cik, claims

// name: related
UNWIND $rows AS pair MATCH (a:Entity {id: pair[0]}), (b:Entity {id: pair[1]})
USING INDEX SEEK a:Entity(id) USING INDEX SEEK b:Entity(id)
WHERE EXISTS { (a)-[:SUBSIDIARY_OF|ACQUIRED|SUPPLIES|COMPETES_WITH|PARTNERS_WITH]-(b) }
   OR EXISTS { (a)-[:SUBSIDIARY_OF]->()<-[:SUBSIDIARY_OF]-(b) }
RETURN pair

// Names as documents write them, the aliases that they define, and the entities that both come to.

// name: aliases
UNWIND $rows AS key MATCH (a:Alias {key: key}) RETURN DISTINCT a {.key, .cik, .name, .target} AS found

// name: short_for
UNWIND $rows AS key MATCH (a:Alias {target: key}) RETURN DISTINCT a.key AS found

// name: alias_keys
UNWIND $rows AS doc MATCH (a:Alias {doc: doc}) RETURN a.key AS found

// name: put_aliases
UNWIND $rows AS row CREATE (a:Alias) SET a = row

// name: drop_aliases
UNWIND $rows AS doc MATCH (a:Alias {doc: doc}) DELETE a

// name: names_by_key
UNWIND $rows AS key MATCH (n:Name {key: key}) RETURN properties(n) AS found

// name: names_by_ticker
UNWIND $rows AS ticker MATCH (n:Name {ticker: ticker}) RETURN properties(n) AS found

// name: names_by_entity
UNWIND $rows AS entity MATCH (n:Name {entity: entity}) RETURN properties(n) AS found

// name: names_by_document
UNWIND $rows AS doc MATCH (n:Name {doc: doc}) RETURN properties(n) AS found

// name: names_with_owners
UNWIND $rows AS id MATCH (name:Name {id: id})
UNWIND [id, name.owner] AS wanted
WITH DISTINCT wanted MATCH (n:Name {id: wanted}) RETURN properties(n) AS found

// name: put_names
UNWIND $rows AS row CREATE (n:Name) SET n = row

// name: update_names
UNWIND $rows AS row MATCH (n:Name {id: row.id}) SET n.entity = row.entity, n.companies = row.companies

// name: entities
UNWIND $rows AS id MATCH (e:Entity {id: id}) RETURN e {.id, .names, .written} AS found

// name: spellings
UNWIND $rows AS id MATCH (n:Name {entity: id})
WITH id, collect(DISTINCT n {.kind, .name, .also, .cik, .ticker, .unnamed, .filer, .dated}) AS names
RETURN {id: id, names: names} AS found

// name: put_entities
UNWIND $rows AS row MERGE (e:Entity {id: row.id}) SET e = row, e:$(row.kind)

// name: drop_entities
UNWIND $rows AS id MATCH (e:Entity {id: id}) DELETE e

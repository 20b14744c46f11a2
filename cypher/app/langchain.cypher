// Neo4jVector puts this after its own search, which yields `node` and `score`.

// name: passage
MATCH (f:Filing)-[:HAS_PASSAGE]->(node)
RETURN node.text AS text, score,
       node {.id, .doc, .page, .section, .item, .heading, source: f.source, filer: f.filer, filer_name: f.filer_name,
             form: f.form, period: f.period, fiscal_year: f.fiscal_year, filed: f.filed} AS metadata
ORDER BY score DESC

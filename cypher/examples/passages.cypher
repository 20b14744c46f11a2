// Full-text search, in Lucene's syntax.
// $words = "wafer AND supply"
CALL db.index.fulltext.queryNodes('passage_text', $words, {limit: 10}) YIELD node AS p, score
MATCH (f:Filing)-[:HAS_PASSAGE]->(p)
RETURN f.filer_name AS filer, f.form AS form, f.period AS period, p.section AS section, p.text AS text
ORDER BY score DESC

// name: names
// One row of parallel lists, which is far quicker to fetch than a row for each entity.
MATCH (e:Entity) WHERE NOT e:Risk AND NOT coalesce(e.unnamed, false)
RETURN collect(e.id) AS ids, collect(coalesce(e.keys, [])) AS keys, collect(coalesce(e.tickers, [])) AS tickers,
       collect(e.kind) AS kinds;

// name: entities
MATCH (e:Entity) WHERE e.id IN $ids
RETURN e {.id, .name, .kind, .unnamed, .tickers, .filer} AS entity;

// name: filings
MATCH (f:Filing)
WITH f ORDER BY coalesce(f.dated, '') DESC, f.id
RETURN collect(f {.id, .filer, .filer_name, .cik, .source, .format, .form, .exhibit, .accession, .period, .fiscal_year,
          .fiscal_quarter, .filed, .filed_inferred, .accepted, .dated, .annual, .sic, .sectioned, .passages}) AS filings;

// name: standing
// How many other filers say that they buy from an entity, and how many that they sell to it.
RETURN COUNT { MATCH (c:Claim {subject: $id, type: 'SUPPLIES'}) WHERE c.filer <> $id RETURN DISTINCT c.filer } AS buyers,
       COUNT { MATCH (c:Claim {object: $id, type: 'SUPPLIES'}) WHERE c.filer <> $id RETURN DISTINCT c.filer } AS sellers;

// name: portfolios
MATCH (p:Portfolio) RETURN p.id AS id
UNION
MATCH (f:Filing) WHERE f.form STARTS WITH '13F' AND f.filer IS NOT NULL RETURN f.filer AS id

// name: claims_of_pair
MATCH (c:Claim {pair: $pair})
RETURN c.id AS id, c.passage AS passage, c.quote AS quote, c.lead_in AS lead_in
ORDER BY c.ended, c.dated DESC, c.id

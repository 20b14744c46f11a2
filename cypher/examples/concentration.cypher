// Every customer at or above a share of its supplier's revenue.
// $percent = 10
MATCH (s:Company)-[r:SUPPLIES {current: true}]->(c:Company) WHERE r.share >= $percent
RETURN s.name AS company, c.name AS customer, r.share AS share, r.share_year AS year, r.share_of AS of
ORDER BY share DESC, company

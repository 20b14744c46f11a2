// Analysts' corrections.

// name: all
MATCH (d:Decision) RETURN properties(d) AS decision ORDER BY d.at, d.id

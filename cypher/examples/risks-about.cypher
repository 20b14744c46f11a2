// Current risk factors that name a company, product or market whose name contains some text.
// $text = "data center"
MATCH (c:Company)-[:FACES {current: true}]->(risk:Risk)-[:CONCERNS]->(topic)
WHERE toLower(topic.name) CONTAINS toLower($text)
RETURN c.name AS company, topic.name AS about, risk.name AS risk ORDER BY company, risk LIMIT 100

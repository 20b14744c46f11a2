// Suppliers and customers that also compete with the company they trade with.
// $limit = 50
MATCH (supplier:Company)-[:SUPPLIES {current: true}]->(customer:Company),
      (supplier)-[:COMPETES_WITH {current: true}]-(customer)
RETURN supplier.name AS supplier, customer.name AS customer ORDER BY supplier, customer LIMIT $limit

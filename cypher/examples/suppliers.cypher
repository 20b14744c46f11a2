// A company's current suppliers, each with the sentence that says so.
// $ticker = "NVDA"
MATCH (supplier:Company)-[r:SUPPLIES {current: true}]->(c:Company) WHERE $ticker IN c.tickers
RETURN supplier.name AS supplier, r.form AS form, r.period AS period, r.quote AS quote ORDER BY supplier

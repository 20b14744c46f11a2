"""From a question to a plan, with no LLM: words → names and phrases → clauses → a chart parse."""

"""Reports made of cited statements: the summary of a filing, the earnings brief, and answers from passages."""

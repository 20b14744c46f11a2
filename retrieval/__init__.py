"""Questions to plans, and plans to paths and passages."""

"""The graph as LangChain components."""

"""The LangGraph workflow."""

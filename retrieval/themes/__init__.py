"""Thematic questions: from a company and a theme, along its relationships, to the risk factors that bear on it."""

from filingraph.retrieval.themes.inquiry import answer_theme

__all__ = ["answer_theme"]

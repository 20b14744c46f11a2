"""Company names in text: `find_names` for any text, and `directory_of` for all that one document says of its names."""

from filingraph.ingestion.extract.companies.directory import Directory, directory_of
from filingraph.ingestion.extract.companies.finder import Name, find_names
from filingraph.ingestion.extract.companies.grading import Grade, has_legal_form, is_public_body

__all__ = ["Directory", "Grade", "Name", "directory_of", "find_names", "has_legal_form", "is_public_body"]

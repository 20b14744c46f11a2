"""Sources to documents, and documents to passages and claims."""

"""Clauses that carry no level: read from regulations and checklists, searched, and offered."""

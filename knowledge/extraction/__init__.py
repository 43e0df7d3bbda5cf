"""Triples from a site's reports, and their review."""

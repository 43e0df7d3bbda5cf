"""Roles, and what each may see and do."""

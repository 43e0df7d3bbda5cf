"""Whole standards: bringing one in from a file, and withdrawing one."""

"""Checking an existing log against the standards. An audit files nothing."""

"""Splitting a passage into its defects and jobs."""

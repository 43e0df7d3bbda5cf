"""A utility's own grading and job tables, read into the rows of a pack."""

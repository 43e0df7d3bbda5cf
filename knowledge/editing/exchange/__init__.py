"""A pack as files, to keep, to edit elsewhere or to give to another site."""

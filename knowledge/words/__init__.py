"""A pack's words, and the ways in which people write them."""

"""Standards as data, and the reading and grading of text against them."""

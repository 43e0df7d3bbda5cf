"""The graph as people meet it: a page, REST, an export, and links to review."""

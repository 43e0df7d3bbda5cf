"""Pages, the socket and the REST API."""

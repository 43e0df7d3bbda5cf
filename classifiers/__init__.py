"""Text classifiers behind one protocol. Nothing here knows of Django or of power grids."""

"""From approved labels to a model that may be served."""

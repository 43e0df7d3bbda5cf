"""The equipment inventory: importing it, and finding the asset that a text names."""

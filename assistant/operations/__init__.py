"""Running a site: its database and storage, health, metrics, backup and restore."""

"""The admin site's screens. Importing a module registers its own."""

from assistant.admin import people, records

__all__ = ["people", "records"]

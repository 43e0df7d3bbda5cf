"""The admin site's screens. Importing a module registers its own."""

from assistant.admin import people, policy, records

__all__ = ["people", "policy", "records"]

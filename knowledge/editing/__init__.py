"""Changing a site's pack: changes are proposed, approved into the draft, and published."""

from django.dispatch import Signal

# Sent by the process that put a version in force, after the commit, with `version` (its name).
published = Signal()

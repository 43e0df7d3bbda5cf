"""What the commands that change the pack share."""

from typing import Any

from django.utils import translation

from assistant.management import base
from knowledge.models import KnowledgeVersion

AUTHOR = "(command line)"  # no user can have this name


class Command(base.Command):
    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override("en"):
            return super().execute(*args, **options)

    def write_version(self, version: KnowledgeVersion | None) -> None:
        if self.as_json:
            self.write_json({"knowledge_version": version and version.name})
        else:
            self.stdout.write(f"Published as {version}." if version else "Nothing was published.")

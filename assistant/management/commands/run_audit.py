import os
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandParser

from assistant.audits import uploads


class Command(BaseCommand):
    help = "Audit one uploaded log. The server runs this; for a file, use `assess --file`."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("audit", type=UUID)

    def handle(self, *, audit: UUID, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(10)
        uploads.run(audit)

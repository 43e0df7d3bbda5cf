"""What the commands on labels and models share."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from knowledge.errors import Refused
from knowledge.files.tables import TableError
from knowledge.store import current_pack
from training.labelling import labels
from training.models import LabelSet


class Command(BaseCommand):
    requires_system_checks = ()  # they import the whole web site, which these commands never use

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--background", action="store_true", help="give way to other work")

    def execute(self, *args: Any, **options: Any) -> str | None:
        if options["background"] and hasattr(os, "nice"):
            os.nice(10)
            with suppress(OSError):  # when memory runs out, Linux then ends this and not the server
                Path("/proc/self/oom_score_adj").write_text("1000")
        try:
            with translation.override("en"):
                return super().execute(*args, **options)
        except (Refused, TableError) as error:
            raise CommandError(error) from error

    def run_from_argv(self, argv: list[str]) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that open work is marked
        super().run_from_argv(argv)

    def label_set(self, name: str) -> LabelSet:
        if found := labels.find_set(current_pack(), name):
            return found
        known = ", ".join(LabelSet.objects.values_list("name", flat=True))
        raise CommandError(f"There is no label set named {name}; choose from {known}.")

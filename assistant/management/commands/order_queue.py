from typing import Any

from django.core.management.base import CommandParser

from knowledge.store import current_pack
from training import commands
from training.labelling import ordering
from training.progress import progress_bar


class Command(commands.Command):
    help = "Put a label set's queue in order, and fill in its suggestions."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("set", help="the label set's name")

    def handle(self, **options: Any) -> None:
        with progress_bar("Ordering the queue") as bar:
            ordering.order(current_pack(), self.label_set(options["set"]), bar)

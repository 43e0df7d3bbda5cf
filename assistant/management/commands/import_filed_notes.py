from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from assistant.management import base
from knowledge.clauses.examples import import_notes
from knowledge.files.tables import read_file
from knowledge.store import current_pack


class Command(base.Command):
    help = "Import notes with the clauses that they were filed under. Importing twice adds nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="a table with the columns text and clause")

    @translation.override("en")
    def handle(self, *, file: Path, **options: Any) -> None:
        imported = import_notes(current_pack(), read_file(file), file.name)
        if self.as_json:
            self.write_json(imported._asdict())
        else:
            self.stdout.write(str(imported))
        if imported.left_out:
            raise CommandError("\n".join(["These rows were left out.", *imported.left_out]))

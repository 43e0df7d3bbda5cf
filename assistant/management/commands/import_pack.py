from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from assistant.standards import commands
from knowledge.editing import publishing
from knowledge.editing.exchange.files import in_folder, unzipped
from knowledge.editing.exchange.packs import import_pack
from knowledge.files.tables import read_file


class Command(commands.Command):
    help = "Replace the knowledge pack with one that export_pack wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("source", type=Path, help="a .zip file or a folder")
        parser.add_argument("--publish", action="store_true", help="put it in force at once")

    def handle(self, *, source: Path, publish: bool, **options: Any) -> None:
        files = in_folder(source) if source.is_dir() else unzipped(read_file(source), source.name)
        changes = import_pack(files, source.name, commands.AUTHOR)
        if not self.as_json and not (changes and publish):
            self.stdout.write("It is in the draft." if changes else "It is the pack in force.")
        only = changes if publish else []
        self.write_version(publishing.publish(commands.AUTHOR, source.name, only))

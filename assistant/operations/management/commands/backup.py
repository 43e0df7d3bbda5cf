from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from assistant.operations.backup.archive import summary
from assistant.operations.backup.saving import back_up


class Command(BaseCommand):
    help = "Write the whole site to one file: rows, uploads, models and the secret key."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", type=Path, nargs="?", default=Path(), help="a file, or a folder for a dated one"
        )
        parser.add_argument("--replace", action="store_true", help="overwrite the file")

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        if path.is_dir():
            path /= f"xunjian-{timezone.localtime():%Y%m%d-%H%M%S}.zip"
        if path.exists() and not (replace and path.is_file()):
            raise CommandError(f"{path} exists already. To overwrite a file, add --replace.")
        try:
            manifest = back_up(path)
        except OSError as error:
            raise CommandError(f"{path} was not written: {error}") from error
        self.stdout.write(f"{path} holds {summary(manifest)}.")

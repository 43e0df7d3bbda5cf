from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from assistant.operations.backup.archive import BackupError, summary
from assistant.operations.backup.restoring import restore


class Command(BaseCommand):
    help = "Make this site the one in a backup, from either database. Stop its processes first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `xunjian backup` wrote")
        parser.add_argument("--replace", action="store_true", help="overwrite an existing site")

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        try:
            manifest = restore(path, replace)
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {summary(manifest)}.")
        if settings.XUNJIAN_SECRET_KEY not in ("", manifest["secret_key"]):
            self.stderr.write(
                "XUNJIAN_SECRET_KEY is not the backup's, so everyone logs in again.", str
            )

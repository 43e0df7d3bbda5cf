from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from assistant.standards import commands
from knowledge.editing.exchange.files import zipped
from knowledge.editing.exchange.packs import export_pack
from knowledge.models import KnowledgeVersion
from knowledge.store import current_name


class Command(commands.Command):
    help = "Write the knowledge pack as files."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("target", type=Path, help="a new .zip file, or a new or empty folder")
        parser.add_argument("--knowledge-version", help="default: the one in force")

    def handle(self, *, target: Path, knowledge_version: str | None, **options: Any) -> None:
        version = knowledge_version or current_name() or ""
        try:
            files = export_pack(version)
            if target.suffix.lower() == ".zip":
                with target.open("xb") as archive:
                    archive.write(zipped(files))
            else:
                target.mkdir(parents=True, exist_ok=True)
                if any(target.iterdir()):
                    raise CommandError(f"{target} is not empty.")
                for name, data in files.items():
                    (target / name).write_bytes(data)
        except KnowledgeVersion.DoesNotExist:
            raise CommandError(f"There is no knowledge version named {version}.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
        if self.as_json:
            self.write_json({"knowledge_version": version, "files": list(files)})
        else:
            self.stdout.write(f"Wrote {version} to {target}.")

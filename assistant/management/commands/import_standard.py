from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext

from assistant.standards import commands
from assistant.standards.commands import AUTHOR
from knowledge.editing import drafts, publishing
from knowledge.editing.standards import deciding, importing
from knowledge.files.tables import read_file
from knowledge.models import Change
from knowledge.pack import CLAUSES, DEFECTS, JOBS
from training.progress import progress_bar

KINDS = {DEFECTS: "defect criteria", JOBS: "job rows", CLAUSES: "clauses"}
MOST_LISTED = 30
READ = [Change.Origin.IMPORT, Change.Origin.MEANWHILE]


class Command(commands.Command):
    help = "Import a grading table, a job risk table, or the clauses of a regulation."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="Excel, CSV, Word or PDF")
        parser.add_argument("--name", required=True, help="the standard's, as replies will cite it")
        parser.add_argument(
            "--publish", action="store_true", help="put what was read cleanly in force at once"
        )

    def handle(self, *, file: Path, name: str, publish: bool, **options: Any) -> None:
        version = None
        with progress_bar("Importing") as bar:
            done = importing.import_standard(read_file(file), file.name, name, AUTHOR)
            bar(1, 3)
            if publish:
                deciding.accept_clean(done.standard, AUTHOR)
                bar(2, 3)
                ready = drafts.approved().filter(standard=done.standard, origin__in=READ)
                version = publishing.publish(AUTHOR, done.standard, only=list(ready))
        waiting = list(drafts.waiting().filter(standard=done.standard))
        tally = done.tally
        flagged = [
            {"source": c.source, "id": c.address[-1], "flags": list(map(gettext, c.flags))}
            for c in waiting
            if c.flags
        ]
        if self.as_json:
            state = {"waiting": len(waiting), "knowledge_version": version and version.name}
            self.write_json({"standard": done.standard, **tally, **state, "flagged": flagged})
            return
        read = " and ".join(f"{count} {KINDS[table]}" for table, count in done.read.items())
        say = self.stdout.write
        say(f"{done.standard}: read {read} ({', '.join(f'{n} {k}' for k, n in tally.items())}).")
        say(f"Published as {version}." if version else "Nothing was published.")
        if waiting:
            say(f"{len(waiting)} wait for approval in the admin; {len(flagged)} are flagged.")
        if publish and flagged:
            say("Until then, a doubtful condition is a yes/no question in the table's own words.")
        for row in flagged[:MOST_LISTED]:
            say(f"  {row['source']} {row['id']}: {' '.join(row['flags'])}")
        if len(flagged) > MOST_LISTED:
            say(f"  and {len(flagged) - MOST_LISTED} more.")

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from knowledge.files.tables import read_file
from knowledge.store import current_pack
from training import commands
from training.labelling import importing, labels
from training.models import LabelSet
from training.progress import progress_bar


class Command(commands.Command):
    help = "Import texts and their labels from a table. Importing twice adds nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--set", required=True, help="a label set, which is made if it is new")
        parser.add_argument("--text", help="the heading of the texts' column")
        parser.add_argument("--label", help="the heading of the labels' column; '' for none")
        parser.add_argument("--review", action="store_true", help="queue the labels for approval")
        parser.add_argument("--dry-run", action="store_true", help="say what would be imported")

    def handle(self, *, file: Path, **options: Any) -> None:
        pack, name = current_pack(), options["set"].strip()
        if not 0 < len(name) <= 100:
            raise CommandError("A label set's name has 1 to 100 characters.")
        label_set = labels.find_set(pack, name) or LabelSet(name=name)
        tables, found = importing.read(read_file(file), file.name, label_set)
        columns = {
            field: found[field] if options[field] is None else options[field] for field in found
        }
        for field in found:
            if not columns[field] and (field == "text" or options[field] is None):
                raise CommandError(f"Choose a --{field} column from: {', '.join(tables[0].titles)}")
        plan = importing.plan(pack, label_set, tables, columns, options["review"])
        if not options["dry_run"] and (plan.added or plan.labelled):
            with progress_bar("Importing") as bar:
                importing.carry_out(plan, None, bar)
        self.stdout.write(
            f"{len(plan.added)} new, {len(plan.labelled)} newly labelled, {plan.known} known."
        )
        for label, count in plan.counts:
            self.stdout.write(f"{count:8} {label or '(no label)'}")
        if plan.errors:
            rows = (f"{where}: {error}" for where, error in plan.errors)
            raise CommandError("\n".join(["These rows were left out.", *rows]))

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import override

from assistant.errors import Refusal
from assistant.management import base
from knowledge.assets.merging import Plan
from knowledge.assets.rows import read_inventory
from knowledge.files.tables import read_file
from knowledge.store import current_pack
from training.progress import progress_bar

MOST_LISTED = 20


class Command(base.Command):
    help = "Import stations, bays and assets from a table. Importing again updates them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="Excel, CSV or a Word table")
        parser.add_argument("--station", default="", help="for a file that names none")
        parser.add_argument("--dry-run", action="store_true", help="say what would change")

    @override("en")
    def handle(self, *, file: Path, station: str, dry_run: bool, **options: Any) -> None:
        with progress_bar("Reading") as progress:
            reading = read_inventory(read_file(file), file.name, station.strip())
            plan = Plan(current_pack(), reading, progress)
        if plan.errors:
            rows = [f"row {where}: {error}" for where, error in plan.errors[:MOST_LISTED]]
            opening = f"Nothing was imported. Rows with errors: {len(plan.errors)}."
            raise Refusal("invalid_table", "\n".join([opening, *rows]))
        summary = plan.summary()
        if not dry_run:
            with progress_bar("Importing") as progress:
                plan.carry_out(progress)
        if self.as_json:
            self.write_json(summary)
        else:
            self._tell(summary, dry_run)

    def _tell(self, summary: dict[str, Any], dry_run: bool) -> None:
        counts = "{added} new, {changed} changed, {unchanged} unchanged".format(**summary)
        stations = f"new stations: {len(summary['new_stations'])}"
        self.stdout.write(f"Assets: {counts}; {stations}." + " Nothing was saved." * dry_run)
        for row in summary["changes"][:MOST_LISTED]:
            changes = "; ".join(f"{label}: {was} → {now}" for label, was, now in row["changes"])
            self.stdout.write(f"  {row['station']} {row['name']}: {changes or row['kinds']}")
        for where, warning in summary["warnings"][:MOST_LISTED]:
            self.stderr.write(f"row {where}: {warning}", str)
        if summary["warning_count"] > MOST_LISTED:
            self.stderr.write(f"… {summary['warning_count']} such rows in all.", str)
        if unknown := ", ".join(f"{kind} ({count})" for kind, count in summary["unknown_kinds"]):
            self.stderr.write(f"The standards know nothing of: {unknown}", str)

import io
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import override

from assistant.audits import logs
from assistant.audits.results import Results
from assistant.audits.verdicts import Checked, Verdict, check
from assistant.errors import Refusal, checked_text
from assistant.management.base import ReplyingCommand
from assistant.replies.naming import language_of
from knowledge.files.spreadsheets import write_csv, write_xlsx
from knowledge.files.tables import Table, read_file
from training.progress import progress_bar

SAMPLED = 50  # rows whose language chooses that of the answers


class Command(ReplyingCommand):
    help = "Assess one text, or audit a log: its table comes back with a level beside each row."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("text", nargs="?", help="a defect or a job")
        source.add_argument("--file", type=Path, help="a log in CSV or Excel")
        parser.add_argument(
            "--output", type=Path, help="the .xlsx or .csv to write; otherwise CSV is printed"
        )
        parser.add_argument("--column", default="", help="the description's heading, if unusual")

    def handle(
        self, *, text: str | None, file: Path | None, output: Path | None, column: str, **rest: Any
    ) -> None:
        if file:
            tables = logs.read_log(read_file(file), file.name, column)
            if output:
                _check_writable(output, file)
            with override(
                language_of(" ".join(row.text for row in logs.entries(tables)[:SAMPLED]))
            ):
                self._audit(tables, output)
            return
        if output or column:
            raise CommandError("--output and --column go with --file.")
        text = checked_text(text)
        assessor = self.start()
        with override(language_of(text)):
            self.write_reply(assessor.completed(assessor.assess(text)[0]))

    def _audit(self, tables: list[Table], output: Path | None) -> None:
        results = Results(self.start().pack, tables)
        with progress_bar("Assessing") as progress:
            for checked in check(logs.entries(tables), progress, self.as_json):
                results.add(checked)
                if self.as_json:
                    self._write_row(checked)
        if output and output.suffix.lower() == ".xlsx":
            with output.open("wb") as workbook:
                write_xlsx(workbook, results.sheets())
        elif output:
            output.write_text(_as_csv(results), encoding="utf-8", newline="")
        elif not self.as_json:
            self.stdout.write(_as_csv(results))
        self._write_summary(results.summary())

    def _write_row(self, checked: Checked) -> None:
        entry = checked.entry
        row = {"sheet": entry.table.sheet or None, "row": entry.number}
        audit = {"recorded_level": entry.recorded_level, "verdict": checked.verdict}
        if isinstance(checked.outcome, Refusal):
            self.write_refusal(checked.outcome, **row, **audit)
        else:
            self.write_reply(checked.outcome, **row, **audit)

    def _write_summary(self, summary: dict[str, Any]) -> None:
        lines = [
            (_("描述取自"), ", ".join(summary["text_columns"])),
            (_("记录的等级取自"), ", ".join(summary["level_columns"]) or _("没有找到等级列")),
            *((Verdict(each["code"]).label, each["count"]) for each in summary["verdicts"]),
        ]
        for label, value in lines:
            self.stderr.write(f"{label}: {value}", str)


def _as_csv(results: Results) -> str:
    table = io.StringIO()
    write_csv(table, results.sheets())
    return "\ufeff" + table.getvalue()  # without the mark, Excel garbles Chinese


def _check_writable(output: Path, file: Path) -> None:
    """Before the long work, and without emptying what is there."""
    if output.suffix.lower() not in (".xlsx", ".csv"):
        raise Refusal("invalid_output", _("--output 须以 .xlsx 或 .csv 结尾。"))
    if output.exists() and output.samefile(file):
        raise Refusal("invalid_output", _("--output 不能覆盖原台账。"))
    try:
        output.open("ab").close()
    except OSError as error:
        raise Refusal("invalid_output", str(error)) from error

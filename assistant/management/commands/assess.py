from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from assistant.errors import Refusal, checked_text
from assistant.management.base import ReplyingCommand
from knowledge.tables import read_table
from training.progress import progress_bar


class Command(ReplyingCommand):
    help = "Assess one text, or each row of a table."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("text", nargs="?", help="a defect or a job")
        source.add_argument("--file", type=Path, help="a CSV or Excel table with a text column")

    def handle(self, *, text: str | None, file: Path | None, **options: Any) -> None:
        if file:
            self._assess_table(file)
            return
        text = checked_text(text)
        assessor = self.start()
        self.write_reply(assessor.completed(assessor.assess(text)[0]))

    def _assess_table(self, path: Path) -> None:
        rows = read_table(path, required=["text"])
        assessor = self.start()
        with progress_bar("Assessing") as progress:
            for done, row in enumerate(rows, 1):
                if not self.as_json:
                    self.stdout.write(f"第 {row.number} 行：{' '.join(row['text'].split())}")
                try:
                    reply, _ = assessor.assess(checked_text(row["text"]))
                except Refusal as refusal:
                    self.write_refusal(refusal, row=row.number)
                else:
                    self.write_reply(assessor.completed(reply), row=row.number)
                progress(done, len(rows))

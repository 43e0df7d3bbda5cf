from typing import Any

from django.core.management.base import CommandParser

from assistant.standards import commands
from assistant.standards.models import Preview, Shift
from assistant.standards.previews import replaying
from assistant.standards.showing import outcome_in_words
from knowledge.store import current_pack
from training.progress import progress_bar


class Command(commands.Command):
    help = "List the past answers that publishing the draft would alter, lowered levels first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--all", action="store_true", help="read every answer again")
        parser.add_argument("--run", type=int, help="do a preview that the admin queued")

    def handle(self, *, run: int | None, **options: Any) -> None:
        preview = Preview.objects.filter(pk=run).first() if run else replaying.queue(options["all"])
        if not preview:
            return
        with progress_bar("Replaying") as bar:
            replaying.run(preview, bar)
        if run:
            return
        pack = current_pack()
        for shift in preview.shifts.all():
            way = Shift.Way(shift.way).name.lower()
            if self.as_json:
                fields = ("text", "times", "before", "after")
                self.write_json({"way": way} | {name: getattr(shift, name) for name in fields})
            else:
                was, now = (outcome_in_words(pack, side) for side in (shift.before, shift.after))
                self.stdout.write(f"{way}: {' '.join(shift.text.split())}\n  {was} -> {now}")
        if not self.as_json:
            self.stdout.write(f"{preview.shifts.count()} would be answered otherwise.")

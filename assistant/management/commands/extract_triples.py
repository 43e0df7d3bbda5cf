from functools import lru_cache
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classifiers.base import ModelError
from knowledge.extraction import documents, training, work
from knowledge.extraction.models import Document, Triple
from knowledge.files.tables import read_file
from knowledge.store import current_pack
from training import commands, locks
from training.progress import progress_bar


class Command(commands.Command):
    help = "Find triples in Word, PDF or text reports, to be reviewed. Doing it twice adds nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="*", type=Path)
        parser.add_argument("--queued", action="store_true", help="finish what the admin queued")

    def handle(self, *, files: list[Path], queued: bool, **options: Any) -> None:
        if not files and not queued:
            raise CommandError("Name at least one report.")
        ids = documents.add_all([(read_file(file), file.name) for file in files])
        with locks.held("extraction"):
            self._finish_open_work()
        found = Triple.objects.filter(sentence__document__in=ids).order_by("sentence", "id")
        for *triple, sentence in found.values_list(
            "head", "relation", "tail", "status", "sentence__text"
        ):
            self.stdout.write("\t".join(" ".join(cell.split()) for cell in (*triple, sentence)))
        if files:
            waiting = found.filter(status=Triple.Status.WAITING).count()
            self.stderr.write(f"Triples that wait for review in the admin: {waiting}.", str)

    def _finish_open_work(self) -> None:
        """With the lock held, whatever is marked as running has lost its process."""
        waiting = Document.objects.filter(state__in=Document.OPEN).order_by("id")
        served = lru_cache(1)(training.loaded)
        while document := waiting.first():
            try:
                with progress_bar(document.name) as bar, work.doing(document, bar) as progress:
                    learned = served(training.in_service())
                    documents.extract(current_pack(), document, learned, progress)
            except ModelError as error:
                waiting.update(state=Document.State.FAILED, error=str(error))
                raise CommandError(error) from error

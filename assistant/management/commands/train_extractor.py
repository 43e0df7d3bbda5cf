from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from classifiers.base import ModelError
from knowledge.errors import Refused
from knowledge.extraction import training, work
from knowledge.extraction.models import Training
from knowledge.files.kinds import decode
from knowledge.files.tables import read_file
from knowledge.store import current_pack
from training import commands, locks
from training.progress import progress_bar


class Command(commands.Command):
    help = "Learn to find triples from the reviewed ones, or to parse from a treebank."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--encoder", action="store_true", help="read with XUNJIAN_ENCODER too")
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--treebank", type=Path, help="train the parser on this CoNLL-U file")
        what.add_argument("--queued", action="store_true", help="finish what the admin queued")

    def handle(self, *, treebank: Path | None, encoder: bool, queued: bool, **options: Any) -> None:
        try:
            if treebank:
                self._train_parser(treebank, encoder)
                return
            if not queued:
                training.queue(encoder)
            with locks.held("extractor"):
                self._finish_open_work()
        except (Refused, ModelError) as error:
            raise CommandError(error) from error
        call_command("extract_triples", "--queued")

    def _finish_open_work(self) -> None:
        runs = Training.objects.filter(task=Training.Task.TRIPLES)
        runs.filter(state=Training.State.RUNNING).update(state=Training.State.FAILED)  # it died
        while run := runs.filter(state=Training.State.QUEUED).first():
            with progress_bar("Training") as bar, work.doing(run, bar) as progress:
                training.train(current_pack(), run, progress)
            outcome = "It is in service." if run.archive else "It is no better, and was dropped."
            self.stdout.write(
                f"Learned from {run.learned_from} sentences. F1 on {run.tested_on} others: "
                f"{run.f1_before:.3f} before, {run.f1:.3f} with the new model. {outcome}"
            )

    def _train_parser(self, file: Path, encoder: bool) -> None:
        from classifiers.extraction.treebanks import read_conllu

        treebank = read_conllu(decode(read_file(file), file.name))
        run = Training.objects.create(task=Training.Task.PARSING, with_encoder=encoder)
        with progress_bar("Training") as bar, work.doing(run, bar) as progress:
            training.train_parser(run, treebank, progress)
        self.stdout.write(
            f"LAS on {run.tested_on} held-out sentences: {run.f1:.3f}. "
            "The next extractor to be trained reads this parser's trees."
        )

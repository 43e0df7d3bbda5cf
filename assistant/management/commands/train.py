from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classifiers import catalogue
from knowledge.store import current_pack
from training import commands, runs
from training.models import Run, Task
from training.retraining import promotion, schedule


class Command(commands.Command):
    help = "Train the models that are missing, or retrain on the approved labels."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--again", action="store_true", help="retrain, and serve what passes the checks"
        )
        parser.add_argument("--task", help=f"{', '.join(Task.values)} or a label set's name")
        parser.add_argument("--model", choices=catalogue.NAMES, help="retrain with this model")
        parser.add_argument(
            "--candidate", action="store_true", help="retrain, and leave promotion to an admin"
        )
        parser.add_argument("--due", action="store_true", help="retrain what the schedule asks for")
        parser.add_argument("--run", type=int, help="do a run that is queued")

    def handle(self, **options: Any) -> None:
        errors = []
        for run in self._runs(**options):
            if run.checksum:
                self.stdout.write(_summary(run))
            if run.status == Run.Status.CANDIDATE and run.promote:
                errors.append(f"{run} is not served. {' '.join(promotion.objections(run))}")
            elif not run.checksum and run.status != Run.Status.CANCELLED:
                errors.append(run.error or f"{run} is {run.status}.")
            elif not run.checksum:
                self.stdout.write(f"{run} was cancelled.")
        if errors:
            raise CommandError("\n".join(dict.fromkeys(errors)))
        if not runs.untrained(list(Task)):
            self.stdout.write("All models are ready.")

    def _runs(self, *, task: str | None, model: str | None, **options: Any) -> Iterator[Run]:
        pack = current_pack()
        if options["run"]:
            yield from (runs.execute(pack, run) for run in Run.objects.filter(pk=options["run"]))
        elif options["due"]:
            while run := schedule.queue_due(pack):
                yield runs.execute(pack, run)
        else:
            for label_set in map(self.label_set, [task] if task else Task.values):
                if label_set.task and not (options["again"] or options["candidate"] or model):
                    yield from runs.train(pack, [label_set.task])
                else:
                    run = runs.queue(pack, label_set, model or "", promote=not options["candidate"])
                    yield runs.execute(pack, run)


def _summary(run: Run) -> str:
    model = f"{run.model} on {run.encoder}" if run.encoder else run.model
    state = "served" if run.status == Run.Status.DONE else "a candidate"
    said = [f"{run.version} ({model}) is {state}."]
    if run.real_scores:
        said.append(f"{run.real_scores['accuracy']:.1%} right on held-out real examples.")
    if run.scores:
        said.append(f"{run.scores['accuracy']:.0%} right on held-out generated examples.")
        said.append("That is not field accuracy.")
    return " ".join(said)

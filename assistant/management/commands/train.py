import os
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classifiers import catalogue
from knowledge.store import current_pack
from training import runs
from training.models import Run, Task


class Command(BaseCommand):
    help = "Train the site's models that are missing or were trained on other knowledge."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--again", action="store_true", help="train every model anew")
        parser.add_argument("--task", choices=Task.values, help="train for this task alone")
        parser.add_argument("--model", choices=catalogue.NAMES, help="retrain with this model")
        parser.add_argument("--background", action="store_true", help="give way to other work")

    def handle(self, *, again: bool, background: bool, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the run is marked failed
        if background and hasattr(os, "nice"):
            os.nice(10)
        errors = []
        model = options["model"] or ""
        for task in [Task(options["task"])] if options["task"] else runs.FAST + runs.SLOW:
            for run in runs.train(current_pack(), [task], again or bool(model), model):
                if run.status == Run.Status.DONE:
                    self.stdout.write(_summary(run))
                else:
                    errors.append(run.error)
        if errors:
            raise CommandError("\n".join(dict.fromkeys(errors)))
        self.stdout.write("All models are ready.")


def _summary(run: Run) -> str:
    model = f"{run.model} on {run.encoder}" if run.encoder else run.model
    return (
        f"{run.version} ({model}): {run.scores['accuracy']:.0%} right on held-out generated "
        "examples. This is not field accuracy."
    )

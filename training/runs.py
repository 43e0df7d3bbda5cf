"""Training a site's models from the examples that it holds."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from classifiers import catalogue
from classifiers.base import EncoderMissing, Labelled, ModelError, Progress
from classifiers.model import Classifier
from knowledge.pack import DEFECT, JOB, Pack
from training.evaluation import score
from training.generation import generate
from training.models import Example, Run, Task
from training.progress import progress_bar
from training.versions import folder_of, knowledge_for
from training.word_weights import list_learned

MODEL_FOR = {
    Task.DEFECT_TYPE: catalogue.AUTO,
    Task.DEFECT_LEVEL: catalogue.ERNIE_CNN,
    Task.JOB_LEVEL: catalogue.ERNIE_CNN,
}
FAST = [Task.DEFECT_TYPE]
SLOW = [Task.DEFECT_LEVEL, Task.JOB_LEVEL]
TYPE_ROUNDS = 2  # the fast models are cheap, so they see each criterion in several wordings
# Once scored, these are fitted again on every criterion: they are small, so it is cheap.
REFIT = {Task.DEFECT_TYPE, Task.JOB_LEVEL}


def untrained(pack: Pack, tasks: Sequence[Task]) -> list[Task]:
    done = Run.objects.filter(status=Run.Status.DONE, knowledge_version=pack.version)
    trained = {run.task for run in done if folder_of(run).is_dir()}
    return [task for task in tasks if task not in trained]


def train(pack: Pack, tasks: Sequence[Task], again: bool = False, model: str = "") -> list[Run]:
    """Train the tasks that have no model for this pack, or with `again` all of them.

    Chat waits for its first model, so only a retrain gives `auto` its encoder.
    """
    runs = []
    for task in tasks:
        # The lock dies with its process, so a run still open under it was cut short.
        with FileLock(settings.XUNJIAN_HOME / f"{task}.lock"):
            Run.objects.filter(task=task, status=Run.Status.RUNNING).update(
                status=Run.Status.FAILED, error="Interrupted."
            )
            if again or untrained(pack, [task]):
                runs.append(_run(pack, task, model or MODEL_FOR[task], quick=not again))
    return runs


def _run(pack: Pack, task: Task, name: str, quick: bool) -> Run:
    run = Run.objects.create(task=task, model=name, knowledge_version=pack.version)
    try:
        with progress_bar(f"Training {run.model} for {task}") as bar:
            model, run.scores = _fit(pack, run, quick, bar)
        _save(model, folder_of(run))
        if task == Task.DEFECT_TYPE:
            list_learned(model)
        run.status, run.percent, run.encoder = Run.Status.DONE, 100, model.encoder_name
    except EncoderMissing as error:
        run.status, run.error, run.encoder = (
            Run.Status.NO_ENCODER,
            str(error),
            ", ".join(error.names),
        )
    except ModelError as error:
        run.status, run.error = Run.Status.FAILED, str(error)
    except BaseException as error:
        run.status, run.error = Run.Status.FAILED, repr(error)
        raise
    finally:
        run.save()
    return run


def _fit(pack: Pack, run: Run, quick: bool, bar: Progress) -> tuple[Classifier, dict[str, float]]:
    knowledge = knowledge_for(pack, Task(run.task))
    options = {"encoder": False} if quick and run.model == catalogue.AUTO else {}
    stages = 2 if run.task in REFIT else 1

    def fitted(stage: int, train: Labelled, validation: Labelled) -> Classifier:
        def report(done: int, total: int) -> None:
            percent = 99 * (stage * total + done) // (stages * total)
            bar(percent, 100)
            if percent != run.percent:
                run.percent = percent
                run.save(update_fields=["percent"])

        model = catalogue.create(run.model, knowledge, settings.XUNJIAN_ENCODER, **options)
        model.fit(train, validation, report)
        return model

    examples = _examples(pack, Task(run.task))
    train, validation, test = (
        _labelled([e for e in examples if e.part == p]) for p in Example.Part
    )
    model = fitted(0, train, validation)
    scores = score(model, test)
    if run.task in REFIT and model.learns_held_out:
        model = fitted(1, train + test, validation)
    elif run.task in REFIT:
        scored, model = model, fitted(1, _labelled(examples), Labelled())
        # Only the first fit was calibrated on criteria and phrasings that it had never seen.
        model.temperature = scored.temperature
    return model, scores


def _labelled(examples: list[Example]) -> Labelled:
    return Labelled([e.text for e in examples], [e.label for e in examples])


def _examples(pack: Pack, task: Task) -> list[Example]:
    """The task's generated examples, made anew if they came from another pack."""
    stored = Example.objects.filter(task=task, origin=Example.Origin.GENERATED)
    if not stored.filter(knowledge_version=pack.version).exists():
        is_type = task == Task.DEFECT_TYPE
        made = generate(
            pack, JOB if task == Task.JOB_LEVEL else DEFECT, TYPE_ROUNDS if is_type else 1
        )
        fresh = [
            Example(
                task=task,
                text=example.text,
                label=label,
                origin=Example.Origin.GENERATED,
                part=example.part,
                criterion=example.criterion.id,
                knowledge_version=pack.version,
            )
            for example in made
            if (label := pack.type_of(example.subject) if is_type else example.level)
        ]
        with transaction.atomic():
            stored.delete()
            Example.objects.bulk_create(fresh, 2000)
    return list(stored.order_by("id"))


def _save(model: Classifier, folder: Path) -> None:
    """The folder appears whole or not at all."""
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        model.save(draft)
        draft.rename(folder)

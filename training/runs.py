"""A run's life: queued, claimed by one process, and ended in a state that says how."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from filelock import Timeout

from classifiers import catalogue
from classifiers.base import EncoderMissing, ModelError
from knowledge import background
from knowledge.errors import Refused
from knowledge.pack import Pack
from training import locks, shelf
from training.labelling import labels
from training.models import Example, LabelSet, Run, Task
from training.progress import progress_bar
from training.retraining import datasets, promotion
from training.retraining.making import make
from training.retraining.watching import Cancelled, Watcher
from training.versions import serving_run

Status = Run.Status
LONGEST_UNCLAIMED = timedelta(hours=12)
DIED = gettext_noop("训练进程意外终止，最常见的原因是内存不足。在用模型不受影响。")
FAST = [Task.DEFECT_TYPE]
SLOW = [Task.DEFECT_LEVEL, Task.JOB_LEVEL]


def usual_model(key: str) -> str:
    """Levels are chat's second opinion, which is the ERNIE-CNN's."""
    return catalogue.ERNIE_CNN if key in SLOW else catalogue.AUTO


def untrained(tasks: Sequence[Task]) -> list[Task]:
    """A model outlives the knowledge that it was trained with, until an admin retrains it."""
    return [task for task in tasks if not ((run := serving_run(task)) and shelf.has(run))]


def train(pack: Pack, tasks: Sequence[Task]) -> list[Run]:
    """Make and serve first models for the tasks that have none."""
    made = []
    for task in untrained(tasks):
        run = Run(
            label_set=labels.built_in(pack, task),
            model=usual_model(task),
            knowledge_version=pack.version,
            status=Status.RUNNING,
            first=True,
            promote=True,
        )
        with _lock(run):
            _mark_interrupted(run)
            if untrained([task]):
                run.save()
                made.append(_work(pack, run))
    return made


def queue(
    pack: Pack,
    label_set: LabelSet,
    model: str = "",
    user: User | None = None,
    promote: bool = False,
) -> Run:
    if not label_set.task:
        approved = datasets.approved(label_set)
        learnable = approved.exclude(part=Example.Part.TEST).values("label").distinct()
        if learnable.count() < 2:
            raise Refused(_("至少要有两个标签的已审核样例才能训练。"))
        if not approved.filter(part=Example.Part.TEST).exists():
            raise Refused(_("样例太少，还没有可用于测试的。请再标注一些。"))
    notice_interruptions()
    try:
        with transaction.atomic():
            return label_set.runs.create(
                model=model or usual_model(label_set.key),
                knowledge_version=pack.version,
                user=user,
                promote=promote,
            )
    except IntegrityError:
        raise Refused(_("已有一次训练在进行。请等它结束，或先取消它。")) from None


def start(run: Run) -> None:
    background.start("train", f"--run={run.pk}", "--background")


def execute(pack: Pack, run: Run) -> Run:
    """Wait for the machine, then do a queued run. Safe to call twice, or twice at once."""
    queued = Run.objects.filter(pk=run.pk, status=Status.QUEUED)
    try:
        with _lock(run):
            _mark_interrupted(run)
            if queued.update(status=Status.RUNNING):
                _work(pack, run)
    finally:
        queued.update(status=Status.INTERRUPTED)  # stopped while it waited
    run.refresh_from_db()
    return run


def cancel(run: Run) -> bool:
    """Its process stops at its next report of progress."""
    return bool(Run.objects.filter(pk=run.pk, status__in=Run.OPEN).update(status=Status.CANCELLED))


def notice_interruptions() -> None:
    """Mark the runs whose process has died, or never came although its turn had."""
    for run in Run.objects.filter(status__in=Run.OPEN):
        with suppress(Timeout), _lock(run, wait=False):
            _mark_interrupted(run)
            Run.objects.filter(
                status=Status.QUEUED, created_at__lt=timezone.now() - LONGEST_UNCLAIMED
            ).update(status=Status.INTERRUPTED)


def _lock(run: Run, wait: bool = True) -> AbstractContextManager[None]:
    """Chat waits for its first type model, so that one alone never waits for another run."""
    return locks.held("first" if _is_urgent(run) else "training", wait)


def _is_urgent(run: Run) -> bool:
    return run.first and run.label_set_id in FAST


def _mark_interrupted(holder: Run) -> None:
    """A lock dies with its process, so a run still open under the one now held was cut short."""
    running = Run.objects.filter(status=Status.RUNNING)
    for run in running:
        is_dead = _is_urgent(run) == _is_urgent(holder)
        if is_dead and running.filter(pk=run.pk).update(status=Status.FAILED, error=DIED):
            shelf.remove_remains(run)


def _work(pack: Pack, run: Run) -> Run:
    running = Run.objects.filter(pk=run.pk, status=Status.RUNNING)
    try:
        with progress_bar(f"Training {run.model} for {run.label_set.name}") as bar:
            watcher = Watcher(run, bar)
            with shelf.leaving_nothing_unfinished(run):
                watcher.save(**make(pack, run, watcher), status=Status.CANDIDATE, percent=100)
        if run.promote:
            run.refresh_from_db()
            with suppress(Refused):  # it stays a candidate, and its page says why
                promotion.promote(run, run.user)
        shelf.prune(run.label_set_id)
    except Cancelled:
        pass
    except EncoderMissing as error:
        running.update(status=Status.NO_ENCODER, error=str(error), encoder=", ".join(error.names))
    except ModelError as error:
        running.update(status=Status.FAILED, error=str(error))
    except Exception as error:
        running.update(status=Status.FAILED, error=f"{type(error).__name__}: {error}")
        raise
    finally:
        running.update(status=Status.INTERRUPTED)
    run.refresh_from_db()
    return run

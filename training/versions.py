"""Finding and loading the model that is served for a task."""

import threading
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from classifiers import catalogue
from classifiers.model import Classifier
from knowledge.concepts import PackKnowledge
from knowledge.pack import Pack
from training.models import Run, Task
from training.word_weights import edits


@dataclass(frozen=True)
class Served:
    run: Run
    model: Classifier


_loaded: dict[Task, tuple[tuple[Path, Pack], Served]] = {}
_loading = {task: threading.Lock() for task in Task}


def folder_of(run: Run) -> Path:
    return settings.XUNJIAN_HOME / "models" / run.version


def knowledge_for(pack: Pack, task: Task) -> PackKnowledge:
    return PackKnowledge(pack, with_types=task != Task.DEFECT_TYPE)


def newest_run(task: Task, **filters: str) -> Run | None:
    return Run.objects.filter(task=task, **filters).order_by("-id").first()


def served(pack: Pack, task: Task) -> Served | None:
    """The newest finished model, loaded once in each process. Raises ModelError if damaged."""
    run = newest_run(task, status=Run.Status.DONE)
    if run is None:
        return None
    key = folder_of(run), pack
    with _loading[task]:
        if task not in _loaded or _loaded[task][0] != key:
            model = catalogue.create(run.model, knowledge_for(pack, task)).load(folder_of(run))
            _loaded[task] = key, Served(run, model)
        found = _loaded[task][1]
    weights = edits() if task == Task.DEFECT_TYPE else {}
    return Served(run, found.model.edited(weights)) if weights else found

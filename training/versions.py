"""Finding and loading the model that is served for a label set."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from classifiers import catalogue
from classifiers.base import Knowledge, NoKnowledge
from classifiers.model import Asked, Classifier, Weighed
from knowledge.concepts import PackKnowledge
from knowledge.pack import Pack
from knowledge.reading.text.mentions import prepare
from training.labelling.labels import current_names
from training.models import Run, Task
from training.shelf import fetched, folder_of
from training.word_weights import edits

Ranked = list[tuple[str, float]]


@dataclass(frozen=True)
class Served:
    """A model, under the names that its labels have now."""

    run: Run
    model: Classifier
    names: dict[str, str | None]

    def name_of(self, label: str) -> str | None:
        return self.names.get(label, label)

    def rank(self, texts: Sequence[str]) -> list[Ranked]:
        return [self._ranked(row) for row in self.model.predict(texts).tolist()] if texts else []

    def attend(self, texts: Sequence[str]) -> list[tuple[Ranked, Weighed]]:
        chances, concepts = self.model.attend(texts)
        return list(zip(map(self._ranked, chances.tolist()), concepts, strict=True))

    def _ranked(self, chances: list[float]) -> Ranked:
        """Likeliest first. Merged labels pool their chances, and retired ones are left out."""
        pooled: dict[str, float] = defaultdict(float)
        for label, chance in zip(self.model.labels, chances, strict=True):
            if name := self.name_of(label):
                pooled[name] += chance
        return sorted(pooled.items(), key=lambda pair: -pair[1])

    def explain(self, asked: Asked) -> list[Weighed]:
        return self.model.explain_all([(text, self._label(text, name)) for text, name in asked])

    def _label(self, text: str, name: str) -> str:
        """Of the labels that were merged into the name, the likeliest."""
        own = [label for label in self.model.labels if self.name_of(label) == name]
        if len(own) > 1:
            (chances,) = self.model.predict([text])
            own.sort(key=lambda label: -chances[self.model.labels.index(label)])
        return own[0]


_loaded: dict[str, tuple[tuple[str, str, Path, Pack], Classifier]] = {}
_loading: dict[str, threading.Lock] = {}


def knowledge_for(pack: Pack, key: str) -> Knowledge:
    """A site's own label set may be of another trade, of which the pack knows nothing."""
    if key not in Task.values:
        return NoKnowledge()
    return PackKnowledge(pack, with_types=key != Task.DEFECT_TYPE)


def as_read(pack: Pack, key: str, text: str) -> str:
    """Chat's models learn from Chinese, so they get text with typos mended and English glossed."""
    return prepare(pack, text)[0].text if key in Task.values else text


def newest_run(key: str, **filters: str) -> Run | None:
    return Run.objects.filter(label_set=key, **filters).order_by("-id").first()


def serving_run(key: str) -> Run | None:
    return newest_run(key, status=Run.Status.DONE)


def served(pack: Pack, key: str) -> Served | None:
    """The model in service, loaded once in each process. Raises ModelError if it is damaged."""
    run = serving_run(key)
    if run is None:
        return None
    identity = run.version, run.checksum, folder_of(run), pack
    with _loading.setdefault(key, threading.Lock()):
        if key not in _loaded or _loaded[key][0] != identity:
            _loaded[key] = identity, load(pack, run)
        model = _loaded[key][1]
    return serve(run, model)


def loaded_versions() -> list[str]:
    return sorted(version for (version, *_rest), _model in _loaded.copy().values())


def load(pack: Pack, run: Run) -> Classifier:
    return catalogue.create(run.model, knowledge_for(pack, run.label_set_id)).load(fetched(run))


def serve(run: Run, model: Classifier) -> Served:
    """The model as it would answer now, with the admins' renamings and word weights."""
    names = current_names(run.label_set_id)
    if run.label_set_id == Task.DEFECT_TYPE and (edited := edits()):
        weights: dict[str, Mapping[str, float]] = {}
        for name, words in edited.items():
            own = [label for label in model.labels if names.get(label) == names.get(name, name)]
            weights |= dict.fromkeys(own or [name], words)
        model = model.edited(weights)
    return Served(run, model, names)

"""Checking a label set's approved examples, and freezing them for a run."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from classifiers.base import Labelled, Split
from knowledge.pack import Pack
from training.labelling import labels
from training.labelling.texts import family
from training.models import Example, LabelSet
from training.versions import as_read

TRAIN, VALIDATION, TEST = Example.Part.values
THIN = 10  # training examples of a label
REAL_WEIGHT = 3  # an approved label counts as this many generated ones
VALIDATE_ON_REAL_FROM = 500  # training examples, of which a fifth are then held out


class Row(NamedTuple):
    text: str
    label: str
    part: str
    is_real: bool


@dataclass(frozen=True)
class Dataset:
    pack: Pack
    key: str
    rows: list[Row]
    checks: dict[str, Any]

    @cached_property
    def content(self) -> bytes:
        return json.dumps(self.rows, ensure_ascii=False).encode()

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(self.content, digest_size=16).hexdigest()

    def freeze(self) -> None:
        default_storage.save(name_of(self.digest), ContentFile(self.content))

    def select(self, is_real: bool, *parts: str) -> list[Row]:
        return [row for row in self.rows if row.is_real == is_real and row.part in parts]

    def labelled(self, rows: Sequence[Row]) -> Labelled:
        return Labelled([self._read[row.text] for row in rows], [row.label for row in rows])

    def split(self, with_generated_test: bool = False) -> Split:
        """What to learn from and to calibrate on. The real test part is in neither, ever."""
        real = self.select(True, TRAIN, VALIDATION)
        generated = self.select(False, TRAIN, *[TEST] * with_generated_test)
        held_out = self.select(False, VALIDATION)
        if not generated:
            return self.labelled(real + held_out), Labelled()  # the model cuts folds of its own
        # Weight is given by repeating rows, so validation rows are set aside first.
        if len(real) >= VALIDATE_ON_REAL_FROM or not held_out:
            generated += held_out
            held_out = [row for row in real or generated if is_held_out(row)]
            real, generated = (_without(held_out, rows) for rows in (real, generated))
        return self.labelled(generated + real * REAL_WEIGHT), self.labelled(held_out)

    @cached_property
    def _read(self) -> dict[str, str]:
        generated = {row.text: row.text for row in self.rows if not row.is_real}
        real = (row.text for row in self.rows if row.is_real)
        return generated | {text: as_read(self.pack, self.key, text) for text in real}


def name_of(digest: str) -> str:
    return f"datasets/{digest}.json"


def is_held_out(row: Row) -> bool:
    """A fifth of the training texts, and no text apart from its twins."""
    return int(family(row.text)[:8], 16) % 5 == 0


def approved(label_set: LabelSet) -> QuerySet[Example]:
    return label_set.examples.filter(label__in=labels.in_use(label_set.key), discarded=False)


def gather(pack: Pack, label_set: LabelSet, with_real: bool = True) -> Dataset:
    stored = approved(label_set).order_by("id")
    if not with_real:
        stored = stored.filter(origin=Example.Origin.GENERATED)
    rows = [
        Row(text, label, part, origin != Example.Origin.GENERATED)
        for text, label, part, origin in stored.values_list("text", "label", "part", "origin")
    ]
    families = {row: family(row.text) for row in rows}
    real = {families[row] for row in rows if row.is_real}
    kept = [row for row in rows if row.is_real or families[row] not in real]
    tested = {families[row] for row in kept if row.part == TEST}
    clean = [row for row in kept if row.part == TEST or families[row] not in tested]
    counts = Counter(row.label for row in clean if row.part != TEST)
    checks = {
        "thin": {
            name: counts[name] for name in labels.in_use(label_set.key) if counts[name] < THIN
        },
        "superseded": len(rows) - len(kept),
        "across_split": len(kept) - len(clean),
        "waiting": label_set.examples.filter(label="", discarded=False).count(),
    }
    return Dataset(pack, label_set.key, clean, checks)


def _without(unwanted: list[Row], rows: list[Row]) -> list[Row]:
    dropped = set(unwanted)
    return [row for row in rows if row not in dropped]

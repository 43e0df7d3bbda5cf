"""Putting a label set's queue in order, and filling in its suggestions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction

from classifiers.base import Array, Labelled, Progress, part_of
from classifiers.calibration import softmax
from knowledge import background
from knowledge.pack import DEFECT, Pack
from knowledge.reading.dialogue import resume
from training import locks
from training.labelling import labels, ranking
from training.models import Example, LabelSet, Task
from training.versions import as_read, knowledge_for

Reason = Example.Reason
STALE_AFTER = 25  # changes
SUSPECT_FROM = 0.3  # how far another label must be ahead
MOST_CHECKED = 3000  # of the newest texts, against the standard
BATCH = 2000


class Place(NamedTuple):
    row: int
    reason: str
    suggestion: str
    priority: float


def ask(label_set: LabelSet, changes: int = 0) -> None:
    """Have the queue ordered in the background, if it has seen that many changes."""
    due = LabelSet.objects.filter(key=label_set.key, changes__gte=changes)
    if due.update(changes=0, ordering=0):
        label_set.ordering = 0
        background.start("order_queue", label_set.key, "--background")


def order(pack: Pack, label_set: LabelSet, bar: Progress) -> None:
    row = LabelSet.objects.filter(key=label_set.key)

    def progress(done: int, total: int) -> None:
        bar(done, total)
        row.update(ordering=100 * done // total)

    with locks.held(f"{label_set.key}.queue"):
        try:
            _order(pack, label_set, progress)
        finally:
            row.update(ordering=None)


def _order(pack: Pack, label_set: LabelSet, progress: Progress) -> None:
    names, key = labels.in_use(label_set.key), label_set.key
    fields = "id", "text", "label", "knowledge_version", "decided_at", "reason", "suggestion"
    usable = label_set.examples.filter(discarded=False, label__in=["", *names])
    rows = list(usable.order_by("id").values_list(*fields, named=True))
    if len(names) < 2 or not rows:
        return
    texts = [r.text if r.knowledge_version else as_read(pack, key, r.text) for r in rows]
    vectors = ranking.vectorise(texts, knowledge_for(pack, key).dictionary)
    targets = Labelled(texts, [r.label for r in rows]).targets(names)
    known, unknown = np.flatnonzero(targets >= 0), np.flatnonzero(targets < 0)
    logits = np.zeros((len(rows), len(names)))
    logits[known], temperature = ranking.out_of_fold(
        vectors[known], targets[known], len(names), part_of(progress, 0.3, 0.8)
    )
    logits[unknown] = ranking.guess(vectors[known], targets[known], vectors[unknown], len(names))
    chances, has_learned = softmax(logits, temperature), len(set(targets[known])) > 1
    guesses = [names[column] if has_learned else "" for column in chances.argmax(axis=1)]

    # What a person has decided in the queue is not raised again.
    open_rows = [n for n, r in enumerate(rows) if not (r.knowledge_version or r.decided_at)]
    places = {n: Place(n, "", "", 0) for n in open_rows}
    unsure = unknown[ranking.most_instructive(vectors[unknown], logits[unknown])]
    answers = {n: rows[n].label or guesses[n] for n in open_rows[-MOST_CHECKED:]}
    for reason, ranked in (
        (Reason.UNSURE, ((n, guesses[n]) for n in unsure.tolist())),
        (Reason.SUSPECT, ((n, guesses[n]) for n in _suspects(chances, targets, known))),
        (
            Reason.DISAGREES,
            _disagreements(pack, label_set, {n: rows[n].text for n in answers}, answers),
        ),
    ):
        # Each reason's best comes before any reason's second.
        for rank, (n, suggestion) in enumerate((pair for pair in ranked if pair[0] in places), 1):
            is_from_file = rows[n].reason == Reason.IMPORTED
            places[n] = (
                Place(n, Reason.IMPORTED, rows[n].suggestion, 1 / rank)
                if is_from_file
                else Place(n, reason, suggestion, 1 / rank)
            )
    progress(9, 10)
    sure = chances.max(axis=1).tolist()
    _store(
        [
            (reason, suggestion, priority, guesses[n], sure[n], rows[n].id, rows[n].label)
            for n, reason, suggestion, priority in places.values()
            if reason or rows[n].reason
        ]
    )


def _suspects(chances: Array, targets: Array, known: Array) -> list[int]:
    suspicion = ranking.suspicion(chances[known], targets[known])
    return known[np.argsort(-suspicion)[: (suspicion > SUSPECT_FROM).sum()]].tolist()


def _disagreements(
    pack: Pack, label_set: LabelSet, texts: dict[int, str], answers: dict[int, str]
) -> Iterator[tuple[int, str]]:
    """The rows for which the standard gives another answer, newest first, with that answer."""
    if not label_set.task:
        return
    names = labels.current_names(label_set.key)
    for row in reversed(texts):
        standard = names.get(_by_the_standard(pack, label_set.task, texts[row]) or "")
        if standard and answers[row] not in ("", standard):
            yield row, standard


def _by_the_standard(pack: Pack, task: Task, text: str) -> str | None:
    kind, scale = labels.KIND_OF_LEVELS.get(task, DEFECT), labels.scale_of(pack, task)
    found = [j for j in resume(pack, text.split("\n")).judgements if j.finding.kind == kind]
    if len(found) != 1 or not found[0].match:
        return None
    return found[0].verdict.level if scale else pack.type_of(found[0].match.subject)


def _store(changes: list[tuple[str, str, float, str, float, int, str]]) -> None:
    """In short transactions, sparing rows that were decided or proposed meanwhile.

    `bulk_update` can do neither, and takes minutes over 100,000 rows.
    """
    update = """
        UPDATE training_example
        SET reason = %s, suggestion = %s, priority = %s, guess = %s, confidence = %s
        WHERE id = %s AND label = %s AND decided_at IS NULL AND reason != 'proposed'
    """
    for first in range(0, len(changes), BATCH):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(update, changes[first : first + BATCH])

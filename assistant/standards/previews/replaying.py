"""Reading stored messages again, under the pack in force and under the draft."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict
from uuid import UUID

from django.db import transaction

from assistant.models import Assessment
from assistant.replies.shape import Mark
from assistant.standards.models import Preview, Shift
from assistant.standards.previews.reach import Reach
from classifiers.base import Progress
from knowledge import background
from knowledge.assets.inventory import Inventory, current_inventory
from knowledge.editing import drafts
from knowledge.editing.continuing import is_lower
from knowledge.pack import Pack
from knowledge.reading.dialogue import resume
from knowledge.store import current_pack

Status, Way = Preview.Status, Shift.Way
Messages = tuple[str, ...]
BATCH = 2000  # rows read in one query, so that no cursor stays open
SECONDS_BETWEEN_REPORTS = 1


class Outcome(TypedDict):
    """Of one finding."""

    key: int
    kind: str
    level: str | None
    possible: list[str]
    clauses: list[str]
    asks: str


class Superseded(Exception):
    """A newer preview was asked for."""


def queue(is_thorough: bool) -> Preview:
    with transaction.atomic():
        Preview.objects.all().delete()
        return Preview.objects.create(draft=drafts.signature(), is_thorough=is_thorough)


def start(preview: Preview) -> None:
    background.start("preview_draft", f"--run={preview.pk}")


def run(preview: Preview, progress: Progress) -> None:
    """Safe to call twice, or twice at once."""
    mine = Preview.objects.filter(pk=preview.pk)
    if not mine.filter(status=Status.QUEUED).update(
        status=Status.SORTING, draft=drafts.signature()
    ):
        return
    try:
        _Replay(preview, progress).run()
        mine.update(status=Status.DONE)
    except Superseded:
        pass
    finally:
        mine.exclude(status=Status.DONE).update(status=Status.FAILED)


def outcomes(pack: Pack, messages: Sequence[str], assets: Inventory | None = None) -> list[Outcome]:
    return [
        Outcome(
            key=j.finding.key,
            kind=j.finding.kind,
            level=j.verdict.level,
            possible=j.verdict.possible,
            clauses=[row.id for row in j.verdict.basis],
            asks=j.question.fact if j.question else "",
        )
        for j in resume(pack, messages, assets).judgements
    ]


def way_of(pack: Pack, before: list[Outcome], after: list[Outcome]) -> Shift.Way:
    old, new = ({(each["kind"], each["key"]): each for each in side} for side in (before, after))
    ways = [Way.OTHER]
    for kind, key in old.keys() | new.keys():
        was, now = (
            side[kind, key]["possible"] if (kind, key) in side else [] for side in (old, new)
        )
        if (kind, key) not in new or is_lower(pack, kind, was, now):
            ways.append(Way.LOWERED)
        elif is_lower(pack, kind, now, was):
            ways.append(Way.RAISED if was else Way.COVERED)
    return min(ways)


class _Replay:
    def __init__(self, preview: Preview, progress: Progress) -> None:
        self.preview, self.progress = preview, progress
        self.old, self.new = current_pack(), drafts.pack()
        self.found: list[Shift] = []
        self.reported_at = 0.0

    def run(self) -> None:
        sample, times = self._chosen()
        self._save(status=Status.REPLAYING, done=0, total=len(sample))
        sides = [(pack, current_inventory(pack)) for pack in (self.old, self.new)]
        for done, (messages, assessment) in enumerate(sample.items(), 1):
            before, after = (outcomes(pack, messages, assets) for pack, assets in sides)
            if before != after:
                shift = Shift(
                    preview=self.preview,
                    way=way_of(self.old, before, after),
                    assessment=assessment,
                    times=times[messages],
                    text="\n".join(messages),
                    before=before,
                    after=after,
                )
                self.found.append(shift)
            self._report(done, len(sample))
        self._save(done=len(sample))

    def _chosen(self) -> tuple[dict[Messages, UUID], Counter[Messages]]:
        """Each wording once."""
        reach, total = Reach(self.old, self.new), Assessment.objects.count()
        self._save(answers=total, total=total)
        sample: dict[Messages, UUID] = {}
        times: Counter[Messages] = Counter()
        for done, (assessment, messages, marks) in enumerate(_stored(), 1):
            if self.preview.is_thorough or reach.touches("\n".join(messages), marks):
                sample.setdefault(messages, assessment)
                times[messages] += 1
            self._report(done, total)
        return sample, times

    def _report(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported_at > SECONDS_BETWEEN_REPORTS:
            self.progress(done, max(done, total))
            self._save(done=done)

    def _save(self, **fields: object) -> None:
        with transaction.atomic():
            if not Preview.objects.filter(pk=self.preview.pk).update(**fields):
                raise Superseded
            Shift.objects.bulk_create(self.found, 500)
        self.found, self.reported_at = [], time.monotonic()


def _stored() -> Iterator[tuple[UUID, Messages, list[Mark]]]:
    """Without the asides, which left their topic as it was."""
    rows = Assessment.objects.order_by("pk").values_list(
        "pk", "topic", "reply__marks", "message__text"
    )
    batch = list(rows[:BATCH])
    while batch:
        for pk, topic, marks, text in batch:
            if topic and topic[-1] == text:
                yield pk, tuple(topic), marks
        batch = list(rows.filter(pk__gt=batch[-1][0])[:BATCH])

"""Reading examples from a table. A plan says what would happen, and is then carried out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from classifiers.base import Progress
from knowledge.files import tables
from knowledge.files.tables import NoHeader, Table, TableError
from knowledge.pack import Pack
from training.labelling import labels, ordering
from training.labelling.texts import fingerprint, part_for
from training.models import Example, LabelSet
from training.models.labels import LONGEST_LABEL

MOST_BYTES = 50 * 2**20
MOST_ROWS = 200_000
MOST_LABELS = 500
LONGEST_TEXT = 2000
BATCH = 2000
EXPORTED = ("part", "origin", "criterion", "suggestion", "discarded")  # beside text and label
ALLOWED = {"part": Example.Part.values, "origin": Example.Origin.values}

Columns = Mapping[str, str]  # the titles of the columns that hold `text` and `label`


class RowError(Exception):
    pass


@dataclass
class Plan:
    label_set: LabelSet
    added: list[Example] = field(default_factory=list)
    labelled: list[Example] = field(default_factory=list)  # known texts that gain their label
    new_labels: list[str] = field(default_factory=list)
    known: int = 0
    errors: list[tuple[str, str]] = field(default_factory=list)  # where, and what

    @property
    def counts(self) -> list[tuple[str, int]]:
        return Counter(e.label or e.suggestion for e in self.added + self.labelled).most_common()


def read(content: bytes, name: str, label_set: LabelSet) -> tuple[list[Table], Columns]:
    """The file's tables, and the columns that their headings point to."""
    if len(content) > MOST_BYTES:
        raise tables.too_large(name, MOST_BYTES)
    headings = _headings(label_set)
    try:
        found = tables.parse_tables(content, name, ["text"], headings)
    except NoHeader:
        found = tables.parse_tables(content, name, [], headings)
    if sum(len(table.numbers) for table in found) > MOST_ROWS:
        message = _("%(name)s 超过了 %(most)s 行，请拆分。")
        raise TableError(message % {"name": name, "most": MOST_ROWS})
    first = found[0]
    return found, {
        wanted: next((first.titles[column] for column in first.columns[wanted]), "")
        for wanted in ("text", "label")
    }


def plan(
    pack: Pack, label_set: LabelSet, found: list[Table], columns: Columns, review: bool = False
) -> Plan:
    """With `review`, the file's labels wait in the queue as suggestions."""
    planner = _Planner(pack, Plan(label_set), review)
    for table in found:
        if missing := [title for title in columns.values() if title not in ["", *table.titles]]:
            message = _("没有“%(title)s”这一列。") % {"title": missing[0]}
            planner.plan.errors.append((table.sheet, message))
            continue
        for number, cells in _rows(table, columns):
            try:
                planner.take(cells)
            except RowError as error:
                planner.plan.errors.append((f"{table.sheet} {number}".strip(), str(error)))
    return planner.plan


def carry_out(plan: Plan, user: User | None, progress: Progress) -> None:
    """In short transactions, so that chat goes on. If it is cut short, importing again ends it."""
    label_set = plan.label_set
    with transaction.atomic():
        if label_set._state.adding:
            label_set.save()
        for name in plan.new_labels:
            labels.add(label_set, name, user)
    for first in range(0, len(plan.added), BATCH):
        Example.objects.bulk_create(plan.added[first : first + BATCH], ignore_conflicts=True)
        progress(first, len(plan.added))
    for label in {example.label for example in plan.labelled}:
        ids = [example.pk for example in plan.labelled if example.label == label]
        for first in range(0, len(ids), BATCH):
            still_open = label_set.examples.filter(pk__in=ids[first : first + BATCH], label="")
            still_open.update(label=label)
            settled = label_set.examples.filter(pk__in=ids[first : first + BATCH])
            settled.exclude(reason=Example.Reason.PROPOSED).update(reason="", suggestion="")
    if plan.added or plan.labelled:
        labels.note_changes(label_set.key, ordering.STALE_AFTER)


def _headings(label_set: LabelSet) -> tables.Headings:
    listed = yaml.safe_load(Path(__file__).with_name("headings.yaml").read_text(encoding="utf-8"))
    label = tables.HEADINGS["label"] + listed["type"] + listed["level"] * (not label_set.task)
    return {
        "text": tables.HEADINGS["text"] + listed["text"],
        "label": listed["level"] if label_set.key in labels.KIND_OF_LEVELS else label,
        **{name: [name] for name in EXPORTED},
    }


def _rows(table: Table, columns: Columns) -> Iterator[tuple[int, dict[str, str]]]:
    places = {name: table.titles.index(title) for name, title in columns.items() if title}
    if all(table.columns[name] for name in EXPORTED):  # another file's "part" is another thing
        places |= {name: table.columns[name][0] for name in EXPORTED}
    empty = dict.fromkeys(["text", "label", *EXPORTED], "")
    for number in table.numbers:
        yield number, empty | {name: table.text(number, place) for name, place in places.items()}


class _Planner:
    def __init__(self, pack: Pack, plan: Plan, review: bool) -> None:
        self.plan, self._review, key = plan, review, plan.label_set.key
        self._scale = labels.scale_of(pack, key)
        current = labels.current_names(key)
        self._retired = {name for name, now in current.items() if not now}
        self._names = {
            labels.folded(spelling): now or name
            for name, now in current.items()
            for spelling in (pack.english.name(name), name)
        }
        stored = Example.objects.filter(label_set=key)
        self._stored = {
            (bool(version), mark): (pk, label)
            for pk, mark, version, label in stored.values_list(
                "pk", "fingerprint", "knowledge_version", "label"
            )
        }
        self._planned: dict[tuple[bool, str], Example] = {}

    def take(self, cells: dict[str, str]) -> None:
        text, label = _checked_text(cells["text"]), self._label(cells["label"])
        identity = cells["origin"] == Example.Origin.GENERATED, fingerprint(text)
        pk, had = self._stored.get(identity, (None, ""))
        if earlier := self._planned.get(identity):
            had = earlier.label or earlier.suggestion
        if label and had and label != had:
            message = _("同一文本已标为“%(had)s”，这一行却是“%(label)s”。")
            raise RowError(message % {"had": had, "label": label})
        if (pk or earlier) and (had or not label or (pk and self._review)):
            self.plan.known += 1
            return
        example = earlier or self._example(text, identity[1], cells)
        self._admit(label)
        example.pk, self._planned[identity] = pk, example
        if label and self._review and not example.knowledge_version:
            example.reason, example.suggestion = Example.Reason.IMPORTED, label
        elif label:
            example.reason, example.suggestion, example.label = "", "", label
        if earlier:
            self.plan.known += 1
        else:
            (self.plan.labelled if pk else self.plan.added).append(example)

    def _example(self, text: str, mark: str, cells: dict[str, str]) -> Example:
        for name, allowed in ALLOWED.items():
            if cells[name] not in ["", *allowed]:
                message = _("“%(value)s”不是 %(allowed)s 之一。")
                raise RowError(message % {"value": cells[name], "allowed": ", ".join(allowed)})
        is_generated, discarded = cells["origin"] == Example.Origin.GENERATED, cells["discarded"]
        if is_generated and not cells["label"]:
            raise RowError(_("生成样例必须有标签。"))
        suggestion = self._names.get(labels.folded(cells["suggestion"]), cells["suggestion"])
        reason = Example.Reason.IMPORTED if suggestion else Example.Reason.UNSURE
        return Example(
            label_set_id=self.plan.label_set.key,
            text=text,
            fingerprint=mark,
            origin=cells["origin"] or Example.Origin.IMPORTED,
            part=cells["part"] or part_for(text),
            criterion=cells["criterion"][:20],
            knowledge_version="imported" * is_generated,
            discarded=bool(discarded),
            suggestion=suggestion[:LONGEST_LABEL],
            reason="" if discarded else reason,
        )

    def _label(self, spelled: str) -> str:
        if not re.search(r"\w", spelled):  # "/" and "—" mean none
            return ""
        if known := self._names.get(labels.folded(spelled)):
            return known
        level = tables.read_level(spelled)
        if not self._scale:  # elsewhere, "major" or "1" may well be a label of its own
            is_numeral = level and level.isascii() and spelled.endswith("级")
            return level if level and is_numeral else " ".join(spelled.split())
        if level in self._scale.levels:
            return level
        if tables.says_no_level(spelled):
            return ""
        message = _("“%(value)s”不是 %(allowed)s 之一。")
        raise RowError(message % {"value": spelled[:40], "allowed": ", ".join(self._scale.levels)})

    def _admit(self, label: str) -> None:
        if label in self._retired:
            raise RowError(_("标签“%(label)s”已停用。") % {"label": label})
        if not label or labels.folded(label) in self._names:
            return
        if len(label) > LONGEST_LABEL:
            raise RowError(_("标签要有 1 到 %(most)s 个字。") % {"most": LONGEST_LABEL})
        if len(self.plan.new_labels) >= MOST_LABELS:
            message = _("新标签超过了 %(most)s 个。标签列是不是选错了？")
            raise TableError(message % {"most": MOST_LABELS})
        self._names[labels.folded(label)] = label
        self.plan.new_labels.append(label)


def _checked_text(text: str) -> str:
    if not re.search(r"\w", text):
        raise RowError(_("没有文本。"))
    if len(text) > LONGEST_TEXT:
        raise RowError(_("文本超过了 %(most)s 个字。") % {"most": LONGEST_TEXT})
    return text

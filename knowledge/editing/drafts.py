"""The draft: the pack in force with the approved changes. It is shared by all admins."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing.checking import checked
from knowledge.editing.entries import Edit, Entries, dumps, is_row
from knowledge.models import Change
from knowledge.pack import TABLES, Pack, standard_of

Status = Change.Status
BATCH = 2000  # ids in one query
OVERTAKEN = gettext_noop("提出之后，这一项又被改过。批准会覆盖那次修改。")


def approved() -> QuerySet[Change]:
    return Change.objects.filter(status=Status.APPROVED).order_by("reviewed_at", "id")


def waiting() -> QuerySet[Change]:
    return Change.objects.filter(status=Status.WAITING).order_by("id")


def edits_of(changes: Iterable[Change]) -> list[Edit]:
    return [Edit(change.address, change.before, change.after) for change in changes]


def entries() -> Entries:
    return Entries(store.current_pack().content).apply(edits_of(approved()))


def signature() -> str:
    """Changes whenever the draft does."""
    state = store.current_name(), list(approved().values_list("id", flat=True))
    return hashlib.sha256(dumps(state).encode()).hexdigest()[:16]


def pack() -> Pack:
    """Raises PackError if changes that were each sound do not go together."""
    return _pack(signature()) if approved().exists() else store.current_pack()


def proposal(edit: Edit, author: str, **fields: Any) -> Change:
    """A change that waits for approval, not yet saved."""
    if is_row(edit.address):
        row = edit.after or edit.before
        fields["standard"] = row.get("standard") or standard_of(store.current_pack().content, row)
    return Change(
        address_json=dumps(edit.address),
        section=edit.address[0] if edit.address else "",
        before_json=dumps(edit.before),
        after_json=dumps(edit.after),
        status=Status.WAITING,
        author=author,
        **fields,
    )


def make(edits: Sequence[Edit], author: str, source: str = "") -> list[Change]:
    """An admin's own edits, which need nobody's approval. All go into the draft, or none."""
    edits = [edit for edit in edits if edit.before != edit.after]
    if not edits:
        return []
    checked(entries().apply(edits).content)
    changes = [proposal(edit, author, source=source) for edit in edits]
    with store.locked():
        draft, now = entries(), timezone.now()
        for change, (address, before, _after) in zip(changes, edits, strict=True):
            if address and draft.get(address) != before:
                message = _("别人刚刚改过 %(entry)s。请刷新页面，看过再改。")
                raise PackError(message % {"entry": address[-1]})
            change.status, change.reviewer, change.reviewed_at = Status.APPROVED, author, now
        return Change.objects.bulk_create(changes, BATCH)


def approve(chosen: Iterable[Change], reviewer: str) -> list[Change]:
    """Returns those approved. One whose entry has changed meanwhile is flagged, and waits on."""
    changes = [change for change in chosen if change.status == Status.WAITING]
    if not changes:
        return []
    standards = {change.standard for change in changes if change.is_imported}
    needed = terms_of_imports().filter(standard__in=standards)
    changes = list(dict.fromkeys([*needed, *changes]))
    checked(entries().apply(edits_of(changes)).content)
    with store.locked():
        draft, still = entries(), set(waiting().values_list("id", flat=True))
        sound = []
        for change in (change for change in changes if change.pk in still):
            now = draft.get(change.address)
            if is_row(change.address) and now not in (change.before, change.after):
                change.flags = list(dict.fromkeys([*change.flags, OVERTAKEN]))
                change.before_json = dumps(now)
                change.save(update_fields=["flags", "before_json"])
            else:
                sound.append(change)
        settle(sound, status=Status.APPROVED, reviewer=reviewer, reviewed_at=timezone.now())
    return sound


def reject(chosen: Iterable[Change], reviewer: str) -> int:
    """Later changes to the same entry were made on top of an approved one, so they go with it."""
    ids = {change.pk for change in chosen}
    with store.locked():
        dropped, spoilt = [c for c in waiting().only("id") if c.pk in ids], set()
        for change in approved().only("address_json"):
            if change.pk in ids or change.address_json in spoilt:
                dropped.append(change)
                spoilt.add(change.address_json)
        settle(dropped, status=Status.REJECTED, reviewer=reviewer, reviewed_at=timezone.now())
    return len(dropped)


def terms_of_imports() -> QuerySet[Change]:
    """The words, facts and units that imported rows need. They are approved with the first."""
    return waiting().filter(is_imported=True).exclude(section__in=TABLES)


def settle(changes: Iterable[Change], **fields: Any) -> None:
    ids = (change.pk for change in changes)
    while batch := list(islice(ids, BATCH)):
        Change.objects.filter(pk__in=batch).update(**fields)


@lru_cache(maxsize=1)
def _pack(signature: str) -> Pack:
    return checked(entries().content, f"draft-{signature}")

"""The draft: the pack in force with the approved changes. It is shared by all admins."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing.checking import checked
from knowledge.editing.entries import Edit, Entries, dumps, is_row
from knowledge.importing.additions import extended
from knowledge.models import Change
from knowledge.pack import Pack, standard_of

Origin, Status = Change.Origin, Change.Status
T = TypeVar("T")
BATCH = 500
OVERTAKEN = gettext_noop("提出之后，这一项又被改过。批准会覆盖那次修改。")


def approved() -> QuerySet[Change]:
    return Change.objects.filter(status=Status.APPROVED).order_by("reviewed_at", "id")


def waiting() -> QuerySet[Change]:
    return Change.objects.filter(status=Status.WAITING).order_by("id")


def entries(*more: Change) -> Entries:
    return entries_with([*approved(), *more])


def entries_with(changes: Sequence[Change]) -> Entries:
    """The pack in force with these changes alone."""
    needs = map(json.loads, dict.fromkeys(change.needs_json for change in changes))
    content = extended(store.current_pack().content, *(extended({}, *n) for n in _batches(needs)))
    return Entries(content).apply(Edit(c.address, c.before, c.after) for c in changes)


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
        standard = row.get("standard") or standard_of(store.current_pack().content, row)
        fields["standard"] = standard[:100]
    return Change(
        address_json=dumps(edit.address),
        section=edit.address[0] if edit.address else "",
        before_json=dumps(edit.before),
        after_json=dumps(edit.after),
        status=Status.WAITING,
        author=author,
        **fields,
    )


def make(edits: Iterable[Edit], author: str, **fields: Any) -> list[Change]:
    """An admin's own edits, which need nobody's approval."""
    return add([proposal(e, author, **fields) for e in edits if e.before != e.after], author)


def add(changes: list[Change], author: str, instead_of: Sequence[Change] = ()) -> list[Change]:
    """All of these new changes go into the draft, or none."""
    if not changes:
        return []
    checked(entries(*changes).content)
    with store.locked():
        draft, now = entries(), timezone.now()
        for change in changes:
            if change.address and draft.get(change.address) != change.before:
                raise overtaken(change.address[-1])
            change.status, change.reviewer, change.reviewed_at = Status.APPROVED, author, now
        settle(instead_of, status=Status.REJECTED, reviewer=author, reviewed_at=now)
        return Change.objects.bulk_create(changes, BATCH)


def overtaken(entry: str) -> PackError:
    return PackError(_("别人刚刚改过 %(entry)s。请刷新页面，看过再改。") % {"entry": entry})


def approve(chosen: Iterable[Change], reviewer: str) -> list[Change]:
    """Returns those approved. A row that an admin has edited meanwhile is flagged, and waits on."""
    changes = [change for change in chosen if change.status == Status.WAITING]
    if not changes:
        return []
    checked(entries(*changes).content)
    with store.locked():
        draft, still = entries(), set(waiting().values_list("id", flat=True))
        sound = []
        for change in (change for change in changes if change.pk in still):
            now = draft.get(change.address)
            if now != change.before:
                is_edited = is_row(change.address) and now and "edited" in now
                flags = dict.fromkeys(change.flags + [OVERTAKEN] * bool(is_edited))
                settle([change], flags=list(flags), before_json=dumps(now))
                if is_edited:
                    continue
            sound.append(change)
        settle(sound, status=Status.APPROVED, reviewer=reviewer, reviewed_at=timezone.now())
    return sound


def reject(chosen: Iterable[Change], reviewer: str) -> int:
    ids = {change.pk for change in chosen}
    with store.locked():
        rejected = [change for change in waiting().only("id") if change.pk in ids]
        settle(rejected, status=Status.REJECTED, reviewer=reviewer, reviewed_at=timezone.now())
    return len(rejected)


def take_back(chosen: Iterable[Change], reviewer: str) -> int:
    """Take changes out of the draft, with the later ones to the same entries, which rest on them.

    What was proposed waits again.
    """
    ids, spoilt = {change.pk for change in chosen}, set()
    with store.locked():
        proposed: list[Change] = []
        made: list[Change] = []
        for change in approved().only("address_json", "origin"):
            if change.pk in ids or change.address_json in spoilt:
                spoilt.add(change.address_json)
                was_proposed = change.origin in (Origin.IMPORT, Origin.SUGGESTION)
                (proposed if was_proposed else made).append(change)
        settle(proposed, status=Status.WAITING, reviewer="", reviewed_at=None)
        settle(made, status=Status.REJECTED, reviewer=reviewer, reviewed_at=timezone.now())
    return len(proposed + made)


def settle(changes: Iterable[Change], **fields: Any) -> None:
    for ids in _batches(change.pk for change in changes):
        Change.objects.filter(pk__in=ids).update(**fields)


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, BATCH)):
        yield batch


@lru_cache(maxsize=1)
def _pack(signature: str) -> Pack:
    return checked(entries().content)

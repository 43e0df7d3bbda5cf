"""Approving and rejecting what waits.

Left out altogether, a doubtful row would let a milder one beside it decide the level. So until
someone decides, it stands in the pack as a yes/no question in its source's words.
"""

import json
from collections.abc import Sequence

from django.db.models import QuerySet

from knowledge import store
from knowledge.editing import drafts
from knowledge.editing.criteria import Row, is_edited
from knowledge.editing.entries import Edit, dumps
from knowledge.editing.standards.importing import ADMINS_CHOICE, as_stored
from knowledge.importing.imported import ImportedRow
from knowledge.models import Change
from knowledge.pack import DEFECTS, PLACE, Pack

Origin, Status = Change.Origin, Change.Status


def accept_clean(standard: str, reviewer: str) -> list[Change]:
    """All of an import: the rows with no flag as they were read, and the others as questions."""
    waiting = list(_imported().filter(standard=standard))
    asking = _ask_meanwhile(waiting, reviewer)
    return asking + drafts.approve((change for change in waiting if not change.flags), reviewer)


def approve(changes: Sequence[Change], reviewer: str) -> list[Change]:
    approved = drafts.approve(changes, reviewer)
    ask_beside(approved, reviewer)
    return approved


def ask_beside(approved: Sequence[Change], reviewer: str) -> None:
    """The doubtful rows that grade the same defects as these."""
    defects = {_defect(change) for change in approved if change.section == DEFECTS}
    waiting = _imported().filter(section=DEFECTS).exclude(flags=[])
    _ask_meanwhile([change for change in waiting if _defect(change) in defects], reviewer)


def reject(changes: Sequence[Change], reviewer: str) -> int:
    _stop_asking(changes, reviewer)
    return drafts.reject(changes, reviewer)


def discard(standard: str, reviewer: str) -> None:
    """Forget the rows of an import that still wait. Unlike rejected ones, they may come again."""
    waiting = _imported().filter(standard=standard)
    _stop_asking(list(waiting), reviewer)
    with store.locked():
        waiting.delete()


def _imported() -> QuerySet[Change]:
    return drafts.waiting().filter(origin=Origin.IMPORT)


def _defect(change: Change) -> tuple[str, ...]:
    return change.standard, *((change.after or change.before)[name] for name in PLACE)


def _ask_meanwhile(waiting: Sequence[Change], reviewer: str) -> list[Change]:
    draft, pack = drafts.entries(), store.current_pack()
    asking = (_question(pack, c, draft.get(c.address), reviewer) for c in waiting if c.flags)
    return drafts.add(list(filter(None, asking)), reviewer)


def _stop_asking(waiting: Sequence[Change], reviewer: str) -> None:
    addresses, draft = {change.address for change in waiting}, drafts.entries()
    asked = Change.objects.filter(origin=Origin.MEANWHILE).exclude(status=Status.REJECTED)
    undone = {
        c.address: Edit(c.address, c.after, c.before)
        for c in asked.order_by("id")
        if c.address in addresses and draft.get(c.address) == c.after
    }
    drafts.make(undone.values(), reviewer, origin=Origin.WITHDRAWAL)


def _question(pack: Pack, change: Change, now: Row | None, reviewer: str) -> Change | None:
    if ADMINS_CHOICE.intersection(change.flags) or not change.after.get("when"):
        return None
    read = ImportedRow(change.section, change.after, "", 0, needs=json.loads(change.needs_json))
    asked = as_stored(pack, change.standard, read.as_question())
    if asked.flags or (now and (is_edited(now) or now.get("imported") == asked.row["imported"])):
        return None
    return drafts.proposal(
        Edit(change.address, now, asked.row),
        reviewer,
        origin=Origin.MEANWHILE,
        source=change.source,
        needs_json=dumps(asked.needs),
    )

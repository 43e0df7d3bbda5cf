"""Shorthand for tests that change the pack."""

from knowledge.editing import criteria, drafts, publishing
from knowledge.pack import DEFECTS
from knowledge.store import current_pack
from tests.helpers import reply_to


def edit(row_id, author="ann", verified=False, **cells):
    row = drafts.entries().get((DEFECTS, row_id))
    return criteria.save(DEFECTS, row, criteria.revised(DEFECTS, row, cells, verified), author)


def publish(row_id, **cells):
    edit(row_id, **cells)
    return publishing.publish("ann")


def level_of(*messages):
    return reply_to(current_pack(), *messages)["level"]


def rows_of(standard):
    return [row for row in current_pack().criteria.values() if row.standard == standard]

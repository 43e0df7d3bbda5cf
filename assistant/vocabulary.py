"""Codes as words in the active language, and separate fields as one description."""

import re
from functools import partial

from django.db import connection
from django.utils.translation import gettext as _

from assistant.replies.naming import source_of
from assistant.replies.shape import Clause
from knowledge.english.naming import named
from knowledge.pack import CLAUSES, Pack
from training.labelling.labels import in_use
from training.models import Task

ROMAN = re.compile("[IVX]+")


def level_name(pack: Pack, level: str | None) -> str:
    if not level:
        return ""
    return _("%(level)s 级") % {"level": level} if ROMAN.fullmatch(level) else named(pack, level)


def levels(pack: Pack) -> dict[str, dict[str, str]]:
    """Each kind's levels with their names, lowest first."""
    return {
        kind: {level: level_name(pack, level) for level in scale.levels}
        for kind, scale in pack.scales.items()
    }


def defect_types(pack: Pack) -> dict[str, str]:
    """The standards' types as the admins now call them, and then the admins' own."""
    renamed = renamed_types()
    own = [*pack.types.values(), *(row["label"] for row in pack.content.get(CLAUSES, ()))]
    codes = [*(renamed.get(code, code) for code in own if code), *in_use(Task.DEFECT_TYPE)]
    return {code: named(pack, code) for code in codes}


def renamed_types() -> dict[str, str]:
    """What each type that was renamed or merged is called now."""
    with connection.cursor() as cursor:  # every reply asks, and the ORM takes ten times as long
        cursor.execute(
            "SELECT former.name, heir.name FROM training_label former"
            " JOIN training_label heir ON heir.id = former.became_id"
            " WHERE former.label_set_id = %s",
            [Task.DEFECT_TYPE.value],
        )
        return dict(cursor.fetchall())


def names_of(defect_type: str) -> list[str]:
    """Every name that a type has had, since a report keeps the one that it was filed with."""
    renamed = renamed_types()
    now = renamed.get(defect_type, defect_type)
    return [now, *(former for former, heir in renamed.items() if heir == now)]


def citation(pack: Pack, clause: Clause) -> str:
    return f"{clause['id']} ({source_of(clause, partial(named, pack))})"


def placed(place: list[str], text: str) -> str:
    """The text after those names of its place, widest first, that it does not mention."""
    for name in reversed(place):
        if name and not mentions(text, name):
            text = f"{name} {text}"
    return text


def mentions(text: str, piece: str) -> bool:
    """A 110kV does not mention 10kV."""
    before, found, _after = text.lower().partition(piece.lower())
    return bool(found) and not (piece[0].isdigit() and before[-1:].isdigit())

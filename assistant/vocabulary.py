"""Codes as words in the active language, and separate fields as one description."""

import re

from django.utils.translation import gettext as _

from assistant.replies.naming import named
from assistant.replies.shape import Clause
from knowledge.pack import Pack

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
    return {code: named(pack, code) for code in pack.types.values()}


def citation(pack: Pack, clause: Clause) -> str:
    return f"{clause['id']} ({named(pack, clause['standard'])} {named(pack, clause['clause'])})"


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

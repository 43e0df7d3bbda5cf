"""What reading a criterion's prose gives, and the question that stands in where it cannot."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from knowledge.conditions import YES, Term
from knowledge.importing.additions import Additions
from knowledge.pack import Pack

Alternatives = tuple[tuple[Term, ...], ...]


class Setting(NamedTuple):
    """The names in a criterion's row. They say which fact a loose wording means."""

    equipment: str = ""
    component: str = ""
    part: str = ""
    phenomenon: str = ""


class Unread(Exception):
    """Holds the words that could not be read."""


@dataclass(frozen=True)
class Statement:
    """What one stretch says of one fact. With no terms, it repeats the row or names a topic."""

    text: str
    fact: str = ""
    alternatives: Alternatives = ((),)
    is_elided: bool = False  # its fact is not named
    is_denied: bool = False  # by a negation in its own words
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    needs: Additions = field(default_factory=dict)
    cost: float = 0  # of the doubts in reading it so, to choose between ways to divide a text

    @property
    def terms(self) -> list[Term]:
        return [term for terms in self.alternatives for term in terms]


@dataclass(frozen=True)
class Parsed:
    when: str  # as a pack writes conditions
    flags: list[str] = field(default_factory=list)  # doubts, for a person to settle
    notes: list[str] = field(default_factory=list)  # how it was read, where that is worth telling
    needs: Additions = field(default_factory=dict)
    is_question: bool = False


def question(prose: str, *flags: str) -> Parsed:
    """A yes/no fact in the source's own words, which is asked before a lower level is decided."""
    wording = " ".join(prose.split()).strip("。.;； ")
    name = f"“{fact_name(wording)}”"
    entry = {"ask": f"是否符合：“{wording}”？", "general": True, "only_asked": True}
    return Parsed(f"{name} = {YES}", list(flags), [], {"facts": {"facts": {name: entry}}}, True)


def fact_name(wording: str, pack: Pack | None = None) -> str:
    """A name for a yes/no fact that a condition can hold, and that no other kind of fact has."""
    name = re.sub(r"\s+", "", wording)
    is_taken = pack and name in pack.facts and not pack.facts[name].is_yes_no
    return f"“{name}”" if is_taken else name

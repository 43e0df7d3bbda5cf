"""New words in accepted triples, proposed as aliases of the pack's terms."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from django.db.models import QuerySet
from rapidfuzz import fuzz, process

from classifiers.text import normalise
from knowledge.conditions import PackError
from knowledge.editing.aliases import propose_alias
from knowledge.extraction.finding.wording import wording_of
from knowledge.extraction.models import Kind, Triple
from knowledge.pack import Pack
from knowledge.store import current_pack
from knowledge.words.lexicon import Role

ROLES: dict[str, Role] = {
    Kind.EQUIPMENT: Role.THING,
    Kind.PART: Role.THING,
    Kind.DEFECT: Role.SYMPTOM,
}
ALIKE = 60  # percent


def propose(
    accepted: QuerySet[Triple], author: str, meanings: Mapping[str, str] | None = None
) -> None:
    """A new word is proposed for the term that a person says it means, or else for its likest."""
    pack, sources = current_pack(), {}
    for end in ("head", "tail"):
        named = accepted.filter(**{f"{end}_kind__in": ROLES})
        for words, kind, text in named.values_list(end, f"{end}_kind", "sentence__text").iterator():
            sources[words, kind] = text
    for (words, kind), source in sources.items():
        spelling = _without_number(pack, words)
        if term := (meanings or {}).get(words):
            propose_alias(term, spelling, source, author)
        elif _is_new(pack, spelling) and (term := _likest_term(pack, spelling, ROLES[kind])):
            with suppress(PackError):  # not every phrase can be a word of the pack
                propose_alias(term, spelling, source, author)


def terms_for(pack: Pack, kind: str) -> list[str]:
    words = pack.lexicon.words.values()
    return sorted({term for word in words if word.role is ROLES.get(kind) for term in word.terms})


def _without_number(pack: Pack, words: str) -> str:
    cues = wording_of(pack).cues
    numbers = (cues[cue].pattern.removesuffix("$") for cue in ("equipment_number", "part_number"))
    return re.sub("^" + "".join(numbers), "", normalise(words).text)


def _is_new(pack: Pack, spelling: str) -> bool:
    """Whether the pack's words leave some of it unspelled."""
    return sum(end - start for start, end, _ in pack.lexicon.find(spelling)) < len(spelling) > 1


def _likest_term(pack: Pack, spelling: str, role: Role) -> str | None:
    terms = _terms_by_spelling(pack, role)
    best = process.extractOne(spelling, terms.keys(), scorer=fuzz.ratio, score_cutoff=ALIKE)
    return terms[best[0]] if best else None


@lru_cache(maxsize=2)
def _terms_by_spelling(pack: Pack, role: Role) -> dict[str, str]:
    """A word that names several terms cannot say which a new one means."""
    words = pack.lexicon.words.items()
    return {
        key: min(word.terms) for key, word in words if word.role is role and len(word.terms) == 1
    }

"""Finding clauses and criteria by their words, their aliases or their numbers."""

import math
from functools import lru_cache
from typing import NamedTuple

from classifiers.text import normalise
from classifiers.words import Tagger, stem
from knowledge.clauses.library import Row
from knowledge.pack import CLAUSES, PLACE, Criterion, Pack
from knowledge.reading.text.passage import Passage
from knowledge.words.lexicon import Role

MOST_CHARACTERS = 100  # of a query
ENOUGH = 0.7  # of the query's weight
BY_ALIAS, AS_A_PHRASE = 0.9, 0.5
TERMS = (Role.THING, Role.SYMPTOM, Role.WORK)


class Entry(NamedTuple):
    row: Row | Criterion
    standard: str
    names: tuple[str, str]  # its id and its number
    text: str


def standards(pack: Pack) -> list[str]:
    return list(dict.fromkeys(entry.standard for entry in _entries(pack)))


def search(pack: Pack, query: str, standard: str = "") -> list[Row | Criterion]:
    """The best first. With no query, a standard's rows in their order."""
    entries = [entry for entry in _entries(pack) if standard in ("", entry.standard)]
    asked = normalise(query[:MOST_CHARACTERS]).text.strip()
    if not asked:
        return [entry.row for entry in entries if standard]
    number = asked.replace(" ", "")
    named = [e.row for e in entries if number in e.names or e.names[1].startswith(number + ".")]
    if named:
        return named
    scores, whole = [0.0] * len(entries), 0.0
    for word, others in _words(pack, query[:MOST_CHARACTERS]).items():
        hits = [
            1 if word in entry.text else BY_ALIAS * any(other in entry.text for other in others)
            for entry in entries
        ]
        if spread := sum(map(bool, hits)):
            weight = math.log(1 + len(entries) / spread)
            scores = [score + weight * hit for score, hit in zip(scores, hits, strict=True)]
            whole += weight
    found = [
        (score / (whole or 1) + AS_A_PHRASE * (asked in entry.text), entry)
        for score, entry in zip(scores, entries, strict=True)
        if (whole and score >= ENOUGH * whole) or asked in entry.text
    ]
    found.sort(key=lambda each: (-round(each[0], 3), len(each[1].text)))
    return [entry.row for _score, entry in found]


def _words(pack: Pack, query: str) -> dict[str, set[str]]:
    """Each word of a query, with the pack's terms that it stands for."""
    rest, words = normalise(query).text, {}
    ordinary = [word.text for word in Tagger({})(rest) if word.text not in pack.lexicon.words]
    for mention in Passage(pack, query).words:
        spelling, is_term = mention.word.spelling, mention.word.role in TERMS
        if is_term and spelling and not any(spelling in word != spelling for word in ordinary):
            words[spelling] = {normalise(term).text for term in mention.terms}
            rest = rest.replace(spelling, " ")
    return {stem(word.text): set() for word in Tagger({})(rest) if len(word.text) > 1} | words


@lru_cache(maxsize=1)
def _entries(pack: Pack) -> list[Entry]:
    def entry(row: Row | Criterion, standard: str, key: str, number: str, *words: str) -> Entry:
        key, number = (normalise(name).text.replace(" ", "") for name in (key, number))
        return Entry(row, standard, (key, number), normalise(" ".join(words)).text)

    clauses = [
        entry(
            row, *(row[field] for field in ("standard", "id", "clause", "section", "label", "text"))
        )
        for row in pack.content.get(CLAUSES, ())
    ]
    criteria = [
        entry(
            row,
            *(
                getattr(row, field)
                for field in ("standard", "id", "clause", *PLACE, "level", "wording")
            ),
            str(row.condition),
        )
        for row in pack.criteria.values()
    ]
    return clauses + criteria

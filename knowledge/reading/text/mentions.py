"""Finding a pack's words in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from classifiers.text import Normalised, normalise
from knowledge.pack import Pack
from knowledge.words.everyday import inside_nouns
from knowledge.words.lexicon import Role, Word
from knowledge.words.patterns import core, gaps

Span = tuple[int, int]

FOUND_BY = WORDS, SOUND, RANKER = "words", "sound", "ranker"
NAME_LENGTH = 3  # of a station or a line, which is left as it was typed


@dataclass(frozen=True, eq=False)
class Mention:
    start: int
    end: int
    word: Word
    fact: str = ""  # set for a measurement that points to the symptom without naming it
    found_by: str = WORDS

    @property
    def is_reading(self) -> bool:
        return bool(self.fact)

    @property
    def is_faint(self) -> bool:
        """One character, or a guess at a typo, may be a piece of some everyday word."""
        return self.end - self.start == 1 or self.found_by != WORDS

    @property
    def terms(self) -> frozenset[str]:
        return self.word.terms

    @property
    def span(self) -> Span:
        return self.start, self.end


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def prepare(pack: Pack, source: str) -> tuple[Normalised, set[int]]:
    """The text as it is read, and the places in the source where a homophone was mended."""
    typed = normalise(source)
    typed = replace(typed, text=typed.text.translate(pack.dialect))
    lines = typed.text.split("\n")
    text = "\n".join(_mend(pack, line) for line in lines)
    mended = {
        at for at, one, other in zip(typed.origins, typed.text, text, strict=True) if one != other
    }
    return pack.english.gloss(replace(typed, text=pack.cues["pause"].sub(",", text))), mended


@lru_cache(maxsize=256)
def _mend(pack: Pack, line: str) -> str:
    return pack.homophones.mend(line, _short_names(pack, line))


@lru_cache(maxsize=64)
def stations(pack: Pack, text: str) -> list[re.Match[str]]:
    """Names of stations and lines, which start with no part and end in no word like 引线."""
    words = pack.lexicon.find(text)
    return [
        match
        for match in pack.cues["station"].finditer(text)
        if not any(start < match.start(2) < end for start, end, _ in words)
        and not any(
            start <= match.start(1) < end - 1 and _is_technical(pack, word)
            for start, end, word in words
        )
    ]


def _is_technical(pack: Pack, word: Word) -> bool:
    return word.role is Role.THING and not word.terms <= pack.lexicon.everyday


def _short_names(pack: Pack, text: str) -> list[range]:
    names = (range(m.start(1), m.start(2)) for m in stations(pack, text))
    return [name for name in names if len(name) <= NAME_LENGTH]


def find_mentions(pack: Pack, prepared: Normalised, mended: set[int]) -> list[Mention]:
    text = prepared.text
    hidden = [match.span() for match in pack.cues["hidden"].finditer(text)]
    names = [match.span() for match in pack.cues["place_name"].finditer(text)]
    names += [(name.start, name.stop) for name in _short_names(pack, text)]
    found = [
        Mention(start, end, word)
        for start, end, word in pack.lexicon.find(text)
        if not any(
            overlap((start, end), span)
            for span in hidden + names * (end - start == 1 or word.terms <= pack.lexicon.everyday)
        )
        and not (end - start == 1 and _is_in_a_noun(pack, text, start, word))
    ]
    for wider in [*_interrupted(pack, text), *_by_pattern(pack, text)]:
        found = _with(found, wider)
    starts = {mention.start for mention in found}
    found = [
        replace(m, end=m.end + 1) if _is_a_verb(pack, text, m) and m.end not in starts else m
        for m in found
    ]
    return [
        replace(m, found_by=SOUND) if mended.intersection(prepared.origins[m.start : m.end]) else m
        for m in sorted(found, key=lambda mention: mention.start)
    ]


def _with(found: list[Mention], new: Mention) -> list[Mention]:
    """A mention replaces those inside it, adds to one in the same place, and yields to others."""
    touched = [m for m in found if overlap(m.span, new.span)]
    rivals = [m for m in touched if m.word.role is not Role.THING or new.word.spelling]
    if not all(new.start <= m.start and m.end <= new.end for m in rivals):
        return found
    for same in (m for m in rivals if m.span == new.span):
        if same.word.role is not new.word.role:
            return found
        new = replace(new, word=replace(new.word, terms=new.terms | same.terms))
    return [m for m in found if m not in touched] + [new]


def _is_a_verb(pack: Pack, text: str, mention: Mention) -> bool:
    """A one-character symptom is surely meant where an ending follows it, as in 裂了."""
    is_short = mention.word.role is Role.SYMPTOM and mention.end - mention.start == 1
    return is_short and bool(pack.cues["verb_ending"].match(text, mention.end))


def _is_in_a_noun(pack: Pack, text: str, position: int, word: Word) -> bool:
    """Equipment and signs of danger count even there, as in 铁塔 and 山火."""
    always = pack.lexicon.equipment | pack.lexicon.urgent
    is_verb = pack.cues["verb_ending"].match(text, position + 1)
    return word.terms.isdisjoint(always) and not is_verb and position in inside_nouns(text)


def _interrupted(pack: Pack, text: str) -> Iterator[Mention]:
    """Symptoms and work with a small word inside them, as in 漏了点油 or 消个缺."""
    skipped = {at for match in pack.cues["infix"].finditer(text) for at in range(*match.span())}
    kept = [at for at in range(len(text)) if at not in skipped]
    for first, last, word in pack.lexicon.find("".join(text[at] for at in kept)):
        start, end = kept[first], kept[last - 1] + 1
        if end - start > last - first and word.role in (Role.SYMPTOM, Role.WORK):
            yield Mention(start, end, word)


def _by_pattern(pack: Pack, text: str) -> Iterator[Mention]:
    for term, pattern in pack.lexicon.patterns.items():
        for match in pattern.finditer(text):
            if not any(pack.cues["negation"].search(text, *gap) for gap in gaps(match)):
                yield Mention(*core(match), Word("", Role.SYMPTOM, frozenset({term})))

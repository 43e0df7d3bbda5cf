"""Cutting a line of English into the phrases that a pack knows, each with its Chinese."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from classifiers.text import HAN, normalise
from knowledge.english.grammar import Piece, Span
from knowledge.facts import Fact
from knowledge.words.lexicon import Lexicon, Role, listed

Key = tuple[str, ...]

EQUIPMENT, THING, SYMPTOM, WORK, STATEMENT, MEASURE = "ETSWCF"
NUMBER, QUANTITY, MODIFIER, PREPOSITION, NEGATION = "NQMPG"
PLAIN, UNKNOWN, BLANK, VERB, STOP = "YXBKZ"
DERIVED = "terms"  # the group of words whose kind follows from their Chinese

FIGURE = r"(?:\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<![^ ])\.\d+)"
ASIDE = re.compile(r"\(([^()]*)\)")
LIST_NUMBER = re.compile(r"\d\)")  # once asides have lost their brackets
LONGEST = 12  # words in a phrase
LEAST_MENDED = 7  # letters; a shorter word one slip from another is often a word itself
# What a reading of some words costs. The cheapest reading of the whole line wins.
PHRASE, UNLISTED, LIGHT, REORDERED, NUDGE = 1.0, 2.0, 0.2, 0.3, 0.05


class Token(NamedTuple):
    stem: str
    written: str
    span: Span
    kind: str = ""  # set for a figure, which needs no looking up


class Entry(NamedTuple):
    kind: str
    text: str
    cost: float


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)  # a stemmer cannot be shared


class Vocabulary:
    def __init__(
        self,
        words: Mapping[str, Any],
        names: Mapping[str, str],
        lexicon: Lexicon,
        facts: Mapping[str, Fact],
        units: Iterable[str],
    ) -> None:
        self._lexicon, self._facts = lexicon, facts
        self._unknown, self._denial = words["unknown"], words["denial"]
        symbols = [word for word in lexicon.words if word.isascii()]
        self._unstemmed = {*listed(words["unstemmed"]), *symbols}
        self._endings = tuple(listed(words["unstemmed_endings"]))
        self._conversions = {
            spelling: row
            for spellings, *row in words["conversions"]
            for spelling in listed(spellings)
        }
        unit = "|".join(map(re.escape, sorted([*units, *self._conversions], key=len, reverse=True)))
        self._token = re.compile(
            rf"(?P<figure>(?:(?<![\w-])-)?(?>{FIGURE}(?:[-~/]{FIGURE})*)(?!(?:st|nd|rd|th)\b))"
            rf"(?:[ -]?(?P<unit>{unit})(?![a-z0-9'])(?!{words['not_after_unit']}))?"
            rf"|[{HAN}]+|[a-z0-9]+(?:'[a-z]+)?|[^\w\s()\"'-]"
        )
        self._same = {
            self._stems(other): self._stem(word)
            for word, others in words["same_as"].items()
            for other in spell_out(others)
        }
        self._verbs, self._links, self._denials = (
            set(self._stems(words[name])) for name in ("verbs", "links", "denials")
        )
        self._fillers = {*self._stems(words["fillers"]), *self._verbs}
        self._spellings: set[str] = set()  # the words that a typing slip may be mended to
        self._exact: dict[Key, Entry] = {}
        self._any_order: dict[Key, Entry] = {}
        for kind, group in words["words"].items():
            for chinese, phrases in group.items():
                for phrase in spell_out(phrases):
                    self._add(phrase, chinese, "" if kind == DERIVED else kind)
        self._add_names({**names, **{symbol: symbol for symbol in symbols}})
        self._known = {stem for key in self._exact for stem in key} | self._fillers

    def knows(self, word: str) -> bool:
        return self._known.issuperset(self.key(word))

    def key(self, phrase: str) -> Key:
        """What a phrase is looked up by."""
        return tuple(t.stem for t in self._tokens(phrase) if t.stem not in self._fillers)

    def pieces(self, line: str) -> list[Piece]:
        tokens = [self._mended(token) for token in self._tokens(line)]
        costs: list[float] = [0]
        last: list[tuple[int, Entry]] = []
        for end in range(1, len(tokens) + 1):
            # On a tie the longest last phrase wins: English puts the main noun at the end.
            start, entry = min(self._ending_at(tokens, end), key=lambda e: costs[e[0]] + e[1].cost)
            costs.append(round(costs[start] + entry.cost, 6))
            last.append((start, entry))
        pieces, end = [], len(tokens)
        while end:
            start, entry = last[end - 1]
            span = tokens[start].span[0], tokens[end - 1].span[1]
            pieces.append(Piece(entry.kind, entry.text, span))
            end = start
        return [Piece(STOP, "", (0, 1)), *pieces[::-1], Piece(STOP, "", (len(line) - 1, len(line)))]

    def _mended(self, token: Token) -> Token:
        """A misspelt name of a thing. A symptom is never guessed: unread, it escalates."""
        word = token.written.removesuffix("'s")
        if token.kind or token.stem in self._known or len(word) < LEAST_MENDED:
            return token
        alike = sorted(spelling for spelling in self._spellings if spelling[0] == word[0])
        nearest = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1)
        return token._replace(stem=self._tokens(nearest[0])[0].stem) if nearest else token

    def _ending_at(self, tokens: list[Token], end: int) -> Iterator[tuple[int, Entry]]:
        """Each way to read the last words before `end`, the longest first."""
        if tokens[end - 1].stem not in self._fillers:
            for start in range(max(0, end - LONGEST), end):
                key = tuple(t.stem for t in tokens[start:end] if t.stem not in self._fillers)
                if tokens[start].stem not in self._fillers and (entry := self._look_up(key)):
                    yield start, entry
        yield end - 1, self._unlisted(tokens[end - 1])

    def _look_up(self, key: Key) -> Entry | None:
        """A phrase as listed, in another order, or denied inside: "fibres not damaged"."""
        if {key[0], key[-1]} & self._links:
            return self._exact.get(key)
        found = filter(None, (self._exact.get(key), self._any_order.get(self._bag(key))))
        if entry := min(found, key=lambda entry: entry.cost, default=None):
            return entry
        affirmed = (key[0], *(stem for stem in key[1:] if stem not in self._denials))
        if len(affirmed) == len(key) - 1 and key[-1] not in self._denials:
            entry = self._any_order.get(self._bag(affirmed))
        return entry and entry._replace(kind=STATEMENT, text=self._denial + entry.text)

    def _unlisted(self, token: Token) -> Entry:
        written = token.written
        if token.kind:
            return Entry(token.kind, written, PHRASE + NUDGE)
        if token.stem in self._fillers:
            return Entry(VERB if token.stem in self._verbs else BLANK, "", 0)
        if not written[0].isalnum():
            return Entry(BLANK, "", UNLISTED)
        if not written.isascii():
            return Entry(self._kind(written), written, PHRASE)
        if len(written) == 1 or any(map(str.isdigit, written)):  # a code, such as T2
            return Entry(MODIFIER, written, UNLISTED)
        return Entry(UNKNOWN, self._unknown, UNLISTED)

    def _add_names(self, names: Mapping[str, str]) -> None:
        """A name built of other words is only a last resort, so that each word gets its mark."""
        values = {value for fact in self._facts.values() for value in fact.values}
        for term, name in names.items():
            is_word = normalise(term).text in self._lexicon.words
            is_basic = is_word or term in self._facts or term in values
            self._add(name, term, cost=PHRASE if is_basic else len(name.split()) + REORDERED)

    def _add(self, phrase: str, chinese: str, kind: str = "", cost: float = PHRASE) -> None:
        text = normalise(chinese).text.replace(" ", "")
        kind = kind or self._kind(chinese)
        cost = LIGHT if kind == PREPOSITION else cost - NUDGE * (kind in (EQUIPMENT, THING))
        key = self.key(normalise(phrase).text)
        self._exact.setdefault(key, Entry(kind, text, cost))
        if kind in (EQUIPMENT, THING):
            self._spellings.update(phrase.split())
        if kind in (SYMPTOM, STATEMENT, MEASURE) and len(self._bag(key)) > 1:
            self._any_order.setdefault(self._bag(key), Entry(kind, text, cost + REORDERED))

    def _kind(self, chinese: str) -> str:
        text, fact = normalise(chinese).text, self._facts.get(chinese)
        found = [f for f in self._lexicon.find(text) if f[2].role is not Role.NOISE]
        roles = {word.role for *_, word in found}
        if fact and text not in self._lexicon.words:
            return MEASURE if fact.measure else STATEMENT if fact.is_yes_no else PLAIN
        if Role.SYMPTOM in roles:
            return STATEMENT if Role.THING in roles else SYMPTOM
        if Role.WORK in roles:
            return WORK
        if not found or found[-1][1] < len(text):
            return PLAIN
        return EQUIPMENT if any(w.terms & self._lexicon.equipment for *_, w in found) else THING

    def _bag(self, key: Key) -> Key:
        return tuple(sorted(stem for stem in key if stem not in self._links))

    def _stem(self, word: str) -> str:
        stem = _stem(word)
        for form in (word, word.removesuffix("s")):
            if form in self._unstemmed or (form.endswith(self._endings) and form != stem):
                return f"={form}"
        return stem

    def _stems(self, text: str) -> Key:
        return tuple(token.stem for token in self._split(text))

    def _split(self, text: str) -> Iterator[Token]:
        text = ASIDE.sub(r" \1 ", text.replace("’", "'").replace(" - ", " — "))
        for match in self._token.finditer(LIST_NUMBER.sub("; ", text)):
            if match["figure"]:
                written = self._in_pack_units(match["figure"].replace(",", ""), match["unit"] or "")
                yield Token(written, written, match.span(), QUANTITY if match["unit"] else NUMBER)
            else:
                yield Token(self._stem(match[0].removesuffix("'s")), match[0], match.span())

    def _in_pack_units(self, figures: str, unit: str) -> str:
        figures = re.sub(r"(?<!\d)\.", "0.", figures)
        if unit not in self._conversions:
            return figures + unit
        unit, factor = self._conversions[unit]
        if re.fullmatch(r"\d\d?/[1-9]\d?", figures):
            figures = f"{float(Fraction(figures)):f}"
        return re.sub(r"[\d.]+", lambda n: f"{float(n[0]) * factor:.3f}", figures) + unit

    def _tokens(self, text: str) -> list[Token]:
        """The words of a text, with those that mean the same made one."""
        split, tokens, at = list(self._split(text)), [], 0
        stems = tuple(token.stem for token in split)
        while at < len(split):
            runs = (stems[at:end] for end in range(min(len(split), at + LONGEST), at, -1))
            run = next((run for run in runs if run in self._same), stems[at : at + 1])
            span = split[at].span[0], split[at + len(run) - 1].span[1]
            tokens.append(split[at]._replace(stem=self._same.get(run, run[0]), span=span))
            at += len(run)
        return tokens


def spell_out(phrases: str) -> Iterator[str]:
    """Every wording in a list such as `oil leak|seep, weeping`, where `a|` may be left out."""
    for phrase in phrases.split(", "):
        for words in product(*(word.split("|") for word in phrase.split())):
            yield " ".join(filter(None, words)).replace("_", " ")

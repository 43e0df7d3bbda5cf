"""A pack in English: the names of its terms, and English text glossed into its Chinese.

There is one reader, for Chinese. A line of English is cut into known phrases (`vocabulary`), put
in Chinese order (`grammar`), and read like any other text.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from classifiers.text import HAN, Normalised, normalise
from knowledge.english.grammar import Grammar, Traced
from knowledge.english.vocabulary import Vocabulary
from knowledge.facts import Fact
from knowledge.words.lexicon import Lexicon, listed

WORD = re.compile(r"[a-z][a-z0-9]+")
CHINESE = re.compile(f"[{HAN}]")
LEAST_AMONG_CHINESE = 2  # English words; one alone is more likely a maker's name or a code
REMEMBERED_LINES = 512  # a topic is glossed again at each message


@dataclass(frozen=True)
class Glossed(Normalised):
    """Each character stands for whole words of the source, and not always in their order."""

    ends: tuple[int, ...]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return min(self.origins[start:end]), max(self.ends[start:end])


class Glossary:
    def __init__(
        self, content: Mapping[str, Any], lexicon: Lexicon, facts: Mapping[str, Fact]
    ) -> None:
        self._content, self._lexicon, self._facts = content, lexicon, facts
        self._names: Mapping[str, str] = content.get("english_names", {})
        self._gloss_line = lru_cache(REMEMBERED_LINES)(self._translate)

    def name(self, term: str) -> str:
        """The English for a term or a sentence of the pack; the term itself if it has none."""
        return self._names.get(term, term)

    def gloss(self, normalised: Normalised) -> Normalised:
        """The text with each of its English lines in the pack's Chinese."""
        lines = normalised.text.split("\n")
        if "english_words" not in self._content or not any(map(self._is_english, lines)):
            return normalised
        whole = Traced.of(normalised.text)
        text, spans, offset = [], [], 0
        for line in lines:
            glossed = self._gloss_line(line) if self._is_english(line) else Traced.of(line)
            text.append(glossed.text)
            spans += [(offset + start, offset + end) for start, end in glossed.spans]
            spans += whole.spans[offset + len(line) :][:1]  # the line break
            offset += len(line) + 1
        placed = [normalised.source_span(*span) for span in spans]
        starts, ends = tuple(start for start, _ in placed), tuple(end for _, end in placed)
        return Glossed(normalised.source, "\n".join(text), starts, ends)

    def _is_english(self, line: str) -> bool:
        words = [word for word in WORD.findall(line) if word not in self._symbols]
        if not CHINESE.search(line):
            return bool(words)
        words = [word for word in words if len(word) > 2 and word.isalpha()]
        return (
            len(words) >= LEAST_AMONG_CHINESE
            and sum(map(self.vocabulary.knows, words)) >= LEAST_AMONG_CHINESE
        )

    def _translate(self, line: str) -> Traced:
        """A name by itself is its term exactly, as when an option is sent back."""
        if term := self._terms.get(line.strip(" .!")):
            return Traced.standing_for(term, (0, len(line)))
        glossed = self._grammar.arrange(self.vocabulary.pieces(line))
        return glossed if glossed.text else Traced.standing_for(" ", (0, len(line)))

    @cached_property
    def _units(self) -> list[str]:
        spellings = (listed(row[-1]) for row in self._content["language"]["units"])
        return [normalise(unit).text for row in spellings for unit in row]

    @cached_property
    def _symbols(self) -> frozenset[str]:
        """The Latin words that Chinese text has too: kV, SF6, GIS."""
        known = [*self._units, *self._lexicon.words]
        return frozenset(word for text in known for word in WORD.findall(text))

    @cached_property
    def _terms(self) -> dict[str, str]:
        return {normalise(name).text: normalise(term).text for term, name in self._names.items()}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        words = self._content["english_words"]
        return Vocabulary(words, self._names, self._lexicon, self._facts, self._units)

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._content["english_grammar"])

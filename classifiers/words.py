"""Cutting text up: into features for the models, and into words with their parts of speech."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import count, pairwise
from typing import Any, NamedTuple, TypeVar

import snowballstemmer

from classifiers.base import Terms
from classifiers.text import HAN, Dictionary, normalise

T = TypeVar("T")

RUN = re.compile(f"[{HAN}]+|[^\\W{HAN}_]+")
STOP_WORDS = frozenset("的了着吗呢吧啊呀") | {"the", "an", "of", "is", "are", "was", "to", "and"}
PIECE_LENGTHS = (3, 4, 5)
# English grammar, which stands in for a tagger.
MODIFIER = re.compile(r"no|not|never|very|too|.+(ly|ous|ful|less|ive|able|ible|ic|al|est)")
VERB = re.compile(r"be|been|were|has|have|had|do|does|did|will|can|.{2,}(ing|ed|i[sz]e|ify|ate)")


class Omission(str):
    """A text with a word blanked out. Readers read the whole once, and drop what is blanked."""

    whole: str
    _readings: dict[object, Any]

    @classmethod
    def nothing_from(cls, text: str) -> "Omission":
        omission = cls(text)
        omission.whole, omission._readings = text, {}
        return omission

    def without(self, start: int, end: int) -> "Omission":
        omission = Omission(self[:start] + " " * (end - start) + self[end:])
        omission.whole, omission._readings = self.whole, self._readings
        return omission

    def whole_read_by(self, read: Callable[[str], T]) -> T:
        if read not in self._readings:
            self._readings[read] = read(self.whole)
        return self._readings[read]


class Segmenter:
    """Splits text into features, in the order of the text.

    A word in the domain dictionary yields the terms that it stands for. Chinese text also yields
    its characters and their pairs, which carry wording that no dictionary lists. Spelled words
    yield their stems, pairs of stems, and with `pieces` runs of their letters.
    Without `pretreatment` there is no dictionary, stop word or stem.
    """

    def __init__(self, dictionary: Terms, pretreatment: bool = True, pieces: bool = True) -> None:
        self._terms = Dictionary(dictionary if pretreatment else {})
        self._stop_words = STOP_WORDS if pretreatment else frozenset()
        self._stem = stem if pretreatment else str
        self._pieces = pieces

    def __call__(self, source: str) -> list[str]:
        if isinstance(source, Omission):
            placed = source.whole_read_by(self._placed)
            return [word for (at, word), last in placed if source[at] != " " != source[last]]
        return [word for (_, word), _ in self._placed(normalise(source).text)]

    def _placed(self, text: str) -> list[tuple[tuple[int, str], int]]:
        """Each feature after the place of its first character, and then that of its last."""
        found = self._terms.find(text)
        placed = {(start, term): end - 1 for start, end, terms in found for term in terms}
        spelled = []
        for run in RUN.finditer(text):
            if _is_han(run[0]):
                pairs = map("".join, pairwise(run[0]))
                placed.update(zip(enumerate(run[0], run.start()), count(run.start())))
                placed.update(zip(enumerate(pairs, run.start()), count(run.start() + 1)))
            elif run[0] not in self._stop_words:
                spelled.append((run.start(), run[0], run.end() - 1))
        stems = [(start, self._stem(word), last) for start, word, last in spelled]
        placed |= {(start, word): last for start, word, last in stems}
        placed |= {(one[0], f"{one[1]} {other[1]}"): other[2] for one, other in pairwise(stems)}
        if self._pieces:
            placed |= {(at, piece): at for at, word, _ in spelled for piece in _pieces(word)}
        return sorted(each for each in placed.items() if each[0][1] not in self._stop_words)


def units(source: str) -> list[str]:
    """Chinese characters and spelled words, in order."""
    runs = RUN.findall(normalise(source).text)
    return [unit for run in runs for unit in (run if _is_han(run) else [run])]


def _is_han(word: str) -> bool:
    return HAN[0] <= word[0] <= HAN[-1]


@lru_cache(maxsize=65536)
def _pieces(word: str) -> tuple[str, ...]:
    """Runs of a word's letters, which its misspellings and other forms share."""
    marked = f"<{word}>"
    return tuple(
        f"#{marked[start : start + length]}"
        for length in PIECE_LENGTHS
        for start in range(len(marked) - length + 1)
    )


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(word) if word.isascii() else word


class Role(IntEnum):
    THING = 0
    ACTION = 1
    MODIFIER = 2


class Word(NamedTuple):
    start: int
    text: str
    role: Role


class Tagger:
    """Finds words as a reader sees them. A domain word is never split."""

    def __init__(self, dictionary: Terms) -> None:
        self._terms = Dictionary(dictionary)

    def __call__(self, text: str) -> list[Word]:
        """The words of normalised text, without stop words."""
        words: list[Word] = []
        position = 0
        for start, end, _ in self._terms.find(text):
            words += _tagged(text, position, start)
            words.append(Word(start, text[start:end], role_of(text[start:end])))
            position = end
        words += _tagged(text, position, len(text))
        return [word for word in words if word.text not in STOP_WORDS]

    def omissions(self, source: str, most: int) -> tuple[Omission, dict[str, Omission]]:
        """The normalised text, and for each of its first words the text without that word."""
        text = Omission.nothing_from(normalise(source).text)
        without: dict[str, Omission] = {}
        for start, word, _ in self(text):
            if word in without or len(without) < most:
                without[word] = without.get(word, text).without(start, start + len(word))
        return text, without


@lru_cache(maxsize=65536)
def role_of(word: str) -> Role:
    """A phrase takes the role of its last word."""
    return [Role.THING, *(part.role for part in _tagged(word, 0, len(word)))][-1]


def _tagged(text: str, start: int, end: int) -> Iterator[Word]:
    import rjieba  # loads its dictionary, which the reader of standards should not wait for

    for run in RUN.finditer(text, start, end):
        position = run.start()
        tagged = rjieba.tag(run[0]) if _is_han(run[0]) else [(run[0], _english_tag(run[0]))]
        for word, tag in tagged:
            role = (
                Role.THING if tag[0] in "nsjl" else Role.ACTION if tag[0] == "v" else Role.MODIFIER
            )
            yield Word(position, word, role)
            position += len(word)


def _english_tag(word: str) -> str:
    return "a" if MODIFIER.fullmatch(word) else "v" if VERB.fullmatch(word) else "n"

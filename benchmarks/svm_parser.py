"""The paper's baseline: linear SVMs that cut, tag and, by shifting and reducing, parse."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from classifiers.extraction.annotations import Annotated, Span, Word
from classifiers.extraction.reader import spellings

SHIFT, LEFT, RIGHT = "shift", "left", "right"


class Svm:
    def __init__(self, examples: Sequence[tuple[list[str], str]]) -> None:
        features, answers = zip(*examples, strict=True)
        counts = CountVectorizer(analyzer=list, dtype=np.float64)
        self._svm = LinearSVC(C=0.2, random_state=0).fit(counts.fit_transform(features), answers)
        self._columns = counts.vocabulary_

    def ranked(self, features: list[str]) -> list[str]:
        columns = [self._columns[name] for name in features if name in self._columns]
        scores = self._svm.coef_[:, columns].sum(1) + self._svm.intercept_
        return self._svm.classes_[np.argsort(-scores)].tolist()


def around(items: Sequence[str], at: int) -> list[str]:
    near = {by: items[at + by] if 0 <= at + by < len(items) else "^" for by in range(-2, 3)}
    pairs = [(-2, -1), (-1, 0), (0, 1), (1, 2), (-1, 1)]
    return [f"{by}={near[by]}" for by in near] + [f"{a}{b}={near[a]}|{near[b]}" for a, b in pairs]


def of_word(words: Sequence[str], tags: Sequence[str], at: int) -> list[str]:
    word, before = words[at], tags[at - 1] if at else "^"
    shape = [f"first={word[0]}", f"last={word[-1]}", f"size={len(word)}", f"ascii={word.isascii()}"]
    return [*around(words, at), *shape, f"before={before}", f"before={before}|{word}"]


class Stack:
    """Arc-standard parsing. Words are counted from 1."""

    def __init__(self, words: Sequence[str], tags: Sequence[str]) -> None:
        self.words, self.tags = ["^", *words], ["^", *tags]
        self.stack, self.queue = [], list(range(1, len(self.words)))
        self.arcs: dict[int, tuple[int, str]] = {}

    def features(self) -> list[str]:
        seen = [*[0, 0, 0, *self.stack][-3:], *[*self.queue, 0, 0, 0][:3]]
        words, tags = ([column[word] for word in seen] for column in (self.words, self.tags))
        found = [f"{slot}w={word}" for slot, word in enumerate(words)]
        found += [f"{at}:{n}t={tags[at : at + n]}" for n in (1, 2, 3) for at in range(7 - n)]
        found += [f"{a}w{b}t={words[a]}|{tags[b]}" for a in (1, 2, 3) for b in (1, 2, 3)]
        found += [f"ww={words[1:3]}", f"apart={min(seen[2] - seen[1], 6)}|{tags[1:3]}"]
        for slot in (1, 2):
            family = sorted(w for w, (head, _) in self.arcs.items() if head == seen[slot])
            for side, child in enumerate(family[:1] + family[-1:]):
                label = self.arcs[child][1]
                found += [
                    f"{slot}{side}l={label}|{tags[1:3]}",
                    f"{slot}{side}c={self.words[child]}",
                ]
        return found

    def allows(self, move: str) -> bool:
        return bool(self.queue) if move == SHIFT else len(self.stack) > 1

    def make(self, move: str) -> None:
        if move == SHIFT:
            self.stack.append(self.queue.pop(0))
        else:
            side, label = move.split()
            child = self.stack.pop(-2 if side == LEFT else -1)
            self.arcs[child] = self.stack[-1], label

    def wanted(self, gold: Sequence[Word]) -> str:
        if len(self.stack) > 1:
            under, top = self.stack[-2:]
            if gold[under - 1].head == top:
                return f"{LEFT} {gold[under - 1].label}"
            if gold[top - 1].head == under and all(gold[w - 1].head != top for w in self.queue):
                return f"{RIGHT} {gold[top - 1].label}"
        return SHIFT


class SvmParser:
    def __init__(self, texts: Sequence[Annotated]) -> None:
        cuts, tags, moves = zip(*map(self._examples, texts), strict=True)
        self._cutter, self._tagger, self._mover = (
            Svm([example for row in rows for example in row]) for rows in (cuts, tags, moves)
        )

    @staticmethod
    def _examples(text: Annotated) -> Iterator[list[tuple[list[str], str]]]:
        units, spans = spellings(text), [word.span for word in text.words]
        starts, ends = {span.start for span in spans}, {span.end for span in spans}
        yield [
            (around(units, at), "IBES"[(start in starts) + 2 * (end in ends)])
            for at, (start, end) in enumerate(text.units)
        ]
        words, tags = [text.quote(span) for span in spans], [span.kind for span in spans]
        yield [(of_word(words, tags, at), tag) for at, tag in enumerate(tags)]
        stack, moves = Stack(words, tags), []
        while stack.allows(move := stack.wanted(text.words)):
            moves.append((stack.features(), move))
            stack.make(move)
        yield moves

    def parse(self, sentences: Sequence[str]) -> list[Annotated]:
        return [self._parse(Annotated(sentence)) for sentence in sentences]

    def _parse(self, text: Annotated) -> Annotated:
        units = spellings(text)
        starts = [0] + [
            at for at in range(1, len(units)) if self._cutter.ranked(around(units, at))[0] in "BS"
        ]
        ends = [*starts[1:], len(units)]
        spans = [text.in_characters(Span(*place, "")) for place in zip(starts, ends, strict=True)]
        words, tags = [text.quote(span) for span in spans], []
        for at in range(len(words)):
            tags.append(self._tagger.ranked(of_word(words, tags, at))[0])
        stack = Stack(words, tags)
        while move := next(filter(stack.allows, self._mover.ranked(stack.features())), None):
            stack.make(move)
        parsed = [
            Word(span._replace(kind=tag), *stack.arcs.get(at, (0, "root")))
            for at, (span, tag) in enumerate(zip(spans, tags, strict=True), 1)
        ]
        return Annotated(text.text, words=parsed)

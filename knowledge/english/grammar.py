"""Rewriting glossed pieces into Chinese order, keeping where each character came from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

Span = tuple[int, int]

MOST_PASSES = 5  # of one rule, which bounds a chain such as "A of B of C"
KINDS = re.compile(r"<([A-Z]+)>")
SHORTHAND = re.compile(r"\{([a-z_]+)\}")
GROUP = re.compile(r"\\(\d)")


class Piece(NamedTuple):
    kind: str  # a capital letter; a pack's english_grammar.yaml lists them
    text: str
    span: Span


@dataclass(frozen=True)
class Traced:
    """Text, and for each character the stretch of the English line that it stands for."""

    text: str
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, text: str) -> "Traced":
        return cls(text, tuple((at, at + 1) for at in range(len(text))))

    @classmethod
    def standing_for(cls, text: str, span: Span) -> "Traced":
        return cls(text, (span,) * len(text))

    @classmethod
    def join(cls, parts: list["Traced"]) -> "Traced":
        return cls("".join(p.text for p in parts), tuple(s for p in parts for s in p.spans))

    def cut(self, start: int, end: int) -> "Traced":
        return Traced(self.text[start:end], self.spans[start:end])


class Rule:
    def __init__(self, pattern: str, replacement: str) -> None:
        self._pattern = re.compile(pattern)
        self._template = GROUP.split(replacement)  # new text and group numbers by turns

    def apply(self, line: Traced) -> Traced:
        for _ in range(MOST_PASSES):
            parts, done = [], 0
            for match in self._pattern.finditer(line.text):
                parts += [line.cut(done, match.start()), *self._rewritten(line, match)]
                done = match.end()
            if not parts:
                break
            line = Traced.join([*parts, line.cut(done, len(line.text))])
        return line

    def _rewritten(self, line: Traced, match: re.Match[str]) -> list[Traced]:
        """New text stands for the words that the rule dropped, or else for all that it matched."""
        kept = {at for group in self._template[1::2] for at in range(*match.span(int(group)))}
        matched = range(*match.span())
        spans = [line.spans[at] for at in set(matched) - kept or matched]
        replaced = min(start for start, _ in spans), max(end for _, end in spans)
        return [
            line.cut(*match.span(int(part))) if index % 2 else Traced.standing_for(part, replaced)
            for index, part in enumerate(self._template)
        ]


class Grammar:
    """Rules see a line as `Z E主变 T油箱 S漏油 Z `: each piece's kind, its text and a space."""

    def __init__(self, grammar: Mapping[str, Any]) -> None:
        def expand(pattern: str) -> str:
            pattern = SHORTHAND.sub(lambda m: f"(?:{expand(grammar['phrases'][m[1]])})", pattern)
            return KINDS.sub(r"(?:[\1][^ ]* )", pattern)

        self._rules = [Rule(expand(pattern), new) for pattern, new in grammar["rules"]]

    def arrange(self, pieces: Iterable[Piece]) -> Traced:
        line = Traced.join([Traced.standing_for(f"{p.kind}{p.text} ", p.span) for p in pieces])
        for rule in [*self._rules, *UNTAG]:
            line = rule.apply(line)
        return line


# Figures and Latin words stay apart; everything else closes up, as Chinese is written.
UNTAG = [
    Rule(r"(?<=[a-z0-9]) [A-Z](?=[a-z0-9])", "\t"),
    Rule(r"[A-Z ]", ""),
    Rule(r"\t", " "),
]

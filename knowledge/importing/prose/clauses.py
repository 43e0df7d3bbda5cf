"""Dividing a criterion into statements, and the joints between them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from knowledge.conditions import YES
from knowledge.importing.prose.choices import (
    read_as_chat_does,
    read_choice,
    read_loose_repeat,
    read_repeat,
    read_symptom,
)
from knowledge.importing.prose.language import NOT, pattern, plain, without_filler
from knowledge.importing.prose.measures import Measurer
from knowledge.importing.prose.parsed import Statement, Unread
from knowledge.importing.prose.vocabulary import Scene
from knowledge.importing.words import words_in

OR, AND, WITH, LIST = "or", "and", "with", "list"
BARE, GIVEN, BESIDE = "bare", "given", "beside"  # punctuation alone; after 时 or a colon; no joint
TIGHT, COMMA, SENTENCE = range(3)
LONGEST_STATEMENT = 36
UNEXPLAINED = 5  # the cost from which a statement leaves words over
MOST_JOINED = 3  # pieces in one statement, as in 粉化、龟裂或电蚀
WHOLE_TOKEN = re.compile(r"[a-z\d.%/~±⊆⊄°μω‰-]+|[零一二两三四五六七八九十百千分之点]+.|以[上下内]")


class Joint(NamedTuple):
    kind: str
    level: int = TIGHT


@dataclass(frozen=True)
class Item:
    """A statement, or a bracket's items, with the joint before it."""

    joint: Joint
    said: "Statement | list[Item]"


class Piece(NamedTuple):
    joint: Joint
    written: str  # the joint
    text: str


class Divider:
    def __init__(self, scene: Scene, source: str) -> None:
        self.scene, self.measurer = scene, Measurer(scene, source)
        self.statements: list[Statement] = []

    def items(self, text: str) -> list[Item]:
        pieces, items, at = list(_pieces(text)), [], 0
        while at < len(pieces):
            joint, _written, words = pieces[at]
            if words.startswith("(") and _closing(words, 0) == len(words) - 1:
                items.append(Item(joint, self.items(words[1:-1])))
                at += 1
                continue
            statements, taken = self._next(pieces, at)
            self.statements += statements
            items.append(Item(joint, statements[0]))
            for before, statement in itertools.pairwise(statements):
                is_given = pattern("provided").search(before.text) and before.text[-1] != "的"
                is_given = is_given or statement.text.startswith("时")
                items.append(Item(Joint(GIVEN if is_given else BESIDE), statement))
            at += taken
        if not items:
            raise Unread(text)
        return items

    def _next(self, pieces: list[Piece], at: int) -> tuple[list[Statement], int]:
        """The statements in one piece or, where a name holds a joint, in several together."""
        text = pieces[at].text
        if len(text) > 2 * LONGEST_STATEMENT:
            raise Unread(text)
        for count in range(min(MOST_JOINED, len(pieces) - at), 1, -1):
            more = pieces[at + 1 : at + count]
            if all(piece.joint.level == TIGHT and piece.joint.kind != AND for piece in more):
                joined = self._one(
                    text + "".join(p.written + p.text for p in more), self.statements
                )
                if (
                    joined
                    and joined.terms
                    and joined.cost < 1
                    and not self._stand_apart(joined, text, more)
                ):
                    return [joined], count
        own = self._divided(text)
        is_whole = own and _cost(own) < 4 and any(statement.terms for statement in own)
        if is_whole and len(own) == 1 and own[0].terms[0].number is None:
            likelier = self.scene.likelihood[own[0].fact] + 1
            own = self._borrowing(pieces, at, likelier) or own
        elif not is_whole and not (own and self._is_a_repeat(own[0])):
            own = self._borrowing(pieces, at) or own
        is_renamed = self.scene.is_new_trade and own[1:] and not own[0].terms
        if not own or _cost(own) > 7 or (is_renamed and len(own) == 2):
            own = self._last_resort(text, own)
        if not own and pieces[1:] and (repeat := read_loose_repeat(self.scene, text)):
            own = [repeat]
        if not own:
            raise Unread(text)
        if not any(s.terms for s in own) and self.scene.is_familiar and not self.scene.names(text):
            narrower = read_as_chat_does(self.scene, text)  # 擦伤 is one kind of 破损
            if narrower and not (_is_yes(narrower) or self.scene.pack.facts[narrower.fact].context):
                own = [narrower]
        return own, 1

    def _is_a_repeat(self, statement: Statement) -> bool:
        return statement.is_elided and self.scene.tells_of_a_symptom(statement.text)

    def _stand_apart(self, joined: Statement, text: str, more: Sequence[Piece]) -> bool:
        """Whether the pieces say different things by themselves, and are no one name."""
        if any(piece.written in joined.fact for piece in more):
            return False
        own = [self._one(words, self.statements) for words in (text, *(p.text for p in more))]
        return len({s.alternatives for s in own if s and s.terms and s.cost < 0.5}) > 1

    def _last_resort(self, text: str, own: list[Statement]) -> list[Statement]:
        new = self.measurer.read_new(text)
        if new and (not own or self.scene.is_new_trade):
            return [new]
        as_chat = None if own else read_as_chat_does(self.scene, text)
        return own or ([as_chat] if as_chat else self._divided(text, with_new=True))

    def _borrowing(
        self, pieces: list[Piece], at: int, least_likelihood: int = 0
    ) -> list[Statement]:
        """A piece may share the next one's ending or the last one's opening: 手动或自动失灵"""
        text, tried, likelihood = pieces[at].text, [], self.scene.likelihood
        if least_likelihood > max(likelihood.values(), default=0):
            return []
        for later in pieces[at + 1 : at + MOST_JOINED + 1]:
            if later.joint.level > TIGHT or later.joint.kind not in (OR, WITH, LIST):
                break
            tried += [text + later.text[cut:] for cut in _cuts(later.text)[1:-1]]
        if at and pieces[at].joint.level < (COMMA if least_likelihood else SENTENCE):
            last = pieces[at - 1].text
            openings = (last[:cut] for cut in _cuts(last)[1:-1])
            tried += [opening + text for opening in openings if not re.search(r"\d", opening)]
        for words in tried:
            statement = self._one(words, self.statements)
            is_read = statement and statement.terms and statement.cost < 1
            if statement and is_read and likelihood[statement.fact] >= least_likelihood:
                return [replace(statement, text=text)]
        return []

    def _divided(self, text: str, with_new: bool = False) -> list[Statement]:
        """The cheapest way to read all of a piece, as statements side by side: 铁塔倾斜度≥2%."""
        whole = self._one(text, self.statements)
        if whole and whole.cost < 1:
            return [whole]
        ways: dict[int, list[Statement]] = {0: []}
        for end in _cuts(text)[1:]:
            options = []
            for start, way in ways.items():
                words = text[start:end]
                statement = self._one(words, self.statements + way)
                if not statement and with_new and way and not any(s.flags for s in way):
                    statement = self.measurer.read_new(words)
                if statement and (statement.terms or statement.fact or not start):
                    options.append([*way, statement])
            if options:
                ways[end] = min(options, key=_cost)
        best = ways.get(len(text), [])
        if whole and whole.terms and [s.fact for s in best if s.terms] == [whole.fact]:
            return [whole] if whole.cost < UNEXPLAINED else best  # a cut must not hide a doubt
        return _checked(self.scene, best)

    def _one(self, text: str, earlier: Sequence[Statement]) -> Statement | None:
        if len(text) > LONGEST_STATEMENT:
            return None
        scene, earlier = self.scene, [statement for statement in earlier if statement.fact]
        readings = (
            self.measurer.read(text, earlier),
            read_choice(scene, text, earlier),
            read_repeat(scene, text),
        )
        best = min(filter(None, readings), key=lambda statement: statement.cost, default=None)
        return best if best and best.cost < 4 else read_symptom(scene, text) or best


def _cost(statements: list[Statement]) -> float:
    return sum(1 + statement.cost for statement in statements)


def _checked(scene: Scene, statements: list[Statement]) -> list[Statement]:
    """Side by side, a negation may reach further than it was read to, and a word be no fact."""
    is_reaching = any(
        s.is_denied and s.terms[0].op == "!=" and plain(s.text).startswith(NOT)
        for s in statements[:-1]
    )
    has_stray = statements[1:] and any(
        s.terms[0].number is None and not scene.expects(s.fact) for s in statements if s.terms
    )
    is_an_adverb = any(  # 严重影响运行
        one.terms and one.is_elided and one.text == one.terms[0].written and _is_yes(other)
        for one, other in pairwise(statements)
    )
    if not (is_reaching or has_stray or is_an_adverb):
        return statements
    flag = _("“%(words)s”是分成几个条件理解的，请核对。")
    flag %= {"words": "".join(statement.text for statement in statements)}
    return [replace(statements[0], flags=(*statements[0].flags, flag)), *statements[1:]]


def _is_yes(statement: Statement) -> bool:
    return any(term.written == YES for term in statement.terms)


def _cuts(text: str) -> list[int]:
    """Where one statement may end and the next begin: not in a figure, nor after a negation."""
    inside = {at for m in WHOLE_TOKEN.finditer(text) for at in range(m.start() + 1, m.end())}
    inside |= {m.end() for m in re.finditer(r"(?<![a-z\d])\d+", text)}
    inside -= {m.end() for m in re.finditer(r"kv(?=\d)|[a-z%](?=\d+[^\d/])(?<!m)", text)}

    def is_open(at: int) -> bool:
        before = plain(text[:at])
        is_hanging = without_filler(before).endswith(NOT) and not before.endswith(f"为{NOT}")
        return at not in inside and not is_hanging and before + plain(text[at:]) == plain(text)

    return [0, *filter(is_open, range(1, len(text))), len(text)]


def _pieces(text: str) -> Iterator[Piece]:
    text = _flattened(text)
    masked = list(text)
    for start in (at for at, letter in enumerate(text) if letter == "("):
        masked[start : _closing(text, start)] = " " * (_closing(text, start) - start)
    start, before, joint, written = 0, "", Joint(AND), ""
    for found in _joints().finditer("".join(masked) + ";"):
        if not found[0] or (found.start() == start and found["with"]):
            continue
        if without_filler(words := text[start : found.start()]) or re.search(r"\w\w", words):
            yield Piece(joint, written, words)
            before, written = words, ""
        elif words:
            written += words
        start, written = found.end(), written + found[0]
        joint = _joint(written, before, found.lastgroup if found.lastgroup != "stop" else None)


def _joint(written: str, before: str, kind: str | None) -> Joint:
    level = SENTENCE if re.search("[;。]", written) else COMMA if "," in written else TIGHT
    if ":" in written:
        return Joint(GIVEN, SENTENCE)
    is_given = level == COMMA and pattern("provided").search(before)
    return Joint(kind or (GIVEN if is_given else BARE), level)


@cache
def _joints() -> re.Pattern[str]:
    words = "|".join(f"(?P<{kind}>{p})" for kind, p in words_in("grammar")["joints"].items())
    return re.compile(rf"(?P<stop>(?:[,;。]|:(?![是否]))*)(?:{words})?")


def _flattened(text: str) -> str:
    """Brackets that group several statements stand apart. The others are only asides."""
    at = text.find("(")
    if at < 0:
        return text.replace(")", "")
    end = _closing(text, at)
    inner, rest = text[at + 1 : end], _flattened(text[end + 1 :])
    joints = [found for found in _joints().finditer(inner) if found[0]]
    if not joints or joints[0].start() == 0:
        return text[:at] + _flattened(inner) + rest
    before, after = text[:at], _joints().match(rest)
    is_joined = not before or any(m[0] and m.end() == at for m in _joints().finditer(before))
    opening, closing = "且" * (not is_joined), "且" * bool(rest and after and not after[0])
    return f"{before}{opening}({inner}){closing}{rest}"


def _closing(text: str, opening: int) -> int:
    depth = 0
    for at in range(opening, len(text)):
        depth += (text[at] == "(") - (text[at] == ")")
        if not depth:
            return at
    raise Unread(text[opening:])

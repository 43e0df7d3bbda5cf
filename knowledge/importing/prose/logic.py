"""Joining statements into one condition: what 且 and 或 reach over, and what a list means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, permutations, product, takewhile

from django.utils.translation import gettext as _

from knowledge.conditions import NO, YES, Term, Value, all_of
from knowledge.importing.prose.clauses import (
    AND,
    BARE,
    BESIDE,
    COMMA,
    GIVEN,
    LIST,
    OR,
    SENTENCE,
    TIGHT,
    WITH,
    Item,
    Joint,
)
from knowledge.importing.prose.language import pattern
from knowledge.importing.prose.parsed import Alternatives, Statement, Unread
from knowledge.importing.prose.vocabulary import negated
from knowledge.pack import Pack

MOST_ALTERNATIVES = 64
COLON = Joint(GIVEN, SENTENCE)


@dataclass(frozen=True)
class Node:
    joint: Joint
    alternatives: Alternatives
    fact: str = ""  # where all its terms are on one
    said: Statement = Statement("")  # noqa: RUF009

    @property
    def terms(self) -> list[Term]:
        return [term for terms in self.alternatives for term in terms]

    @property
    def is_measured(self) -> bool:
        return bool(self.terms) and all(term.number is not None for term in self.terms)

    def says(self, value: str) -> bool:
        return bool(self.terms) and all(term.written == value for term in self.terms)


class Joiner:
    """`stated` is what the text says that its bare punctuation means, if it does."""

    def __init__(self, pack: Pack, stated: str = "") -> None:
        self.pack, self.stated = pack, stated
        self.flags: list[str] = []

    def join(self, items: list[Item]) -> Alternatives:
        nodes = [
            Node(item.joint, self.join(item.said))
            if isinstance(item.said, list)
            else Node(item.joint, item.said.alternatives, item.said.fact, item.said)
            for item in items
        ]
        nodes = self._bound(self._with_shared_negation(self._without_repeats(nodes)))
        return self._arranged(self._with_settled_joints(nodes))

    def _doubt(self) -> None:
        self.flags.append(_("各条件之间是“且”还是“或”不够明确，请核对。"))

    def _is_guard(self, node: Node) -> bool:
        """Whether it says which case a limit is for, as a kind of pole or a voltage class does."""
        return node.fact in self.pack.facts and self.pack.facts[node.fact].context

    def _without_repeats(self, nodes: list[Node]) -> list[Node]:
        """Words that repeat the row drop out, unless they are an alternative by themselves."""
        kept: list[Node] = []
        carried = None
        for node, following in pairwise([*nodes, None]):
            assert node is not None
            joint = carried or node.joint
            after = following.joint if following else None
            if node.terms:
                kept.append(replace(node, joint=joint))
                carried = None
                continue
            sides = [side for side in (joint if kept else None, after) if side]
            if sides and all(_parts(side) for side in sides) and any(n.terms for n in nodes):
                raise Unread(node.said.text)
            carried = joint if kept and not (after and _parts(after)) else None
        return kept or [Node(Joint(AND), ((),))]

    def _with_shared_negation(self, nodes: list[Node]) -> list[Node]:
        """无A、B或C denies all three, and so does A、B和C均未发生."""
        for at, node in enumerate(list(nodes)):
            if not node.said.is_denied or not node.says(NO):
                continue
            is_trailing = pattern("each").search(node.said.text)
            run = list(self._listed_with(nodes, at, -1 if is_trailing else 1))
            is_clear = is_trailing or pattern("none_of").search(node.said.text)
            if run and not (is_clear and {nodes[i].joint.kind for i in run} != {OR}):
                self.flags.append(
                    _("“%(words)s”的否定管到哪里不够明确。") % {"words": node.said.text}
                )
            for index in run:
                nodes[index] = replace(
                    nodes[index], alternatives=((negated(nodes[index].terms[0]),),)
                )
            for index in sorted([at, *run])[1:]:
                nodes[index] = replace(nodes[index], joint=Joint(AND))
        return nodes

    def _listed_with(self, nodes: list[Node], at: int, step: int) -> Iterator[int]:
        while 0 <= (index := at + step) < len(nodes):
            node, joint = nodes[index], nodes[max(at, index)].joint
            is_bare = node.fact and node.says(YES) and not node.said.is_denied
            is_listed = joint.level == TIGHT and joint.kind in (OR, LIST, WITH)
            if not is_bare or not is_listed or pattern("affirming").search(node.said.text):
                return
            yield index
            at = index

    def _bound(self, nodes: list[Node]) -> list[Node]:
        """The two ends of a range are one statement, and so is a list of one fact's values."""
        bound = nodes[:1]
        for node in nodes[1:]:
            last, (kind, level) = bound[-1], node.joint
            both = _product([last.alternatives, node.alternatives])
            is_one = last.fact and last.fact == node.fact and level < SENTENCE
            is_range = node.is_measured and len(both) == 1 and _is_a_range(both[0])
            is_listed = kind in (LIST, WITH) or (kind == OR and node.said.is_elided)
            is_held = last.joint.kind == BESIDE and not last.is_measured
            if is_one and last.alternatives == node.alternatives and kind in (LIST, WITH):
                continue  # 坑洼、鼓包 is one value in two words
            if is_one and is_range and kind != OR:
                bound[-1] = replace(last, alternatives=both)
            elif is_one and is_listed and not is_held and not any(map(is_possible, both)):
                bound[-1] = replace(last, alternatives=last.alternatives + node.alternatives)
            else:
                bound.append(node)
        return bound

    def _with_settled_joints(self, nodes: list[Node]) -> list[Node]:
        """Only OR, AND and the guards are left."""
        settled = nodes[:1]
        for at, (last, node) in enumerate(pairwise(nodes), 1):
            kind, level = node.joint
            if kind in (LIST, BARE) and self.stated and not self._is_guard(last):
                kind = self.stated
            elif kind == WITH and self._is_guard(last):
                kind = GIVEN
            elif kind == LIST:
                kind = self._listing(last, nodes[at:])
            elif kind == BARE and level == SENTENCE:
                kind = OR
            elif kind == BARE:
                kind = GIVEN if self._is_guard(last) else AND
                if self._are_alike(last, node) and not self._starts_a_case(nodes, at):
                    self._doubt()
            settled.append(replace(node, joint=Joint(AND if kind == WITH else kind, level)))
        for at, node in enumerate(nodes):  # 每滴快于5s；油位正常
            is_alone = all(
                n.joint in ((BARE, SENTENCE), (OR, SENTENCE)) for n in nodes[at + 1 : at + 2]
            )
            if node.joint == (BARE, SENTENCE) and is_alone and self._is_benign(node):
                self._doubt()
        return settled

    def _listing(self, last: Node, rest: Sequence[Node]) -> str:
        """What 、 means: the word that ends its list, if one does."""
        closing = next((node.joint for node in rest if node.joint.kind != LIST), Joint(BARE))
        if self._is_guard(last) or (last.says(NO) and rest[0].says(NO) and closing.kind != OR):
            return AND
        if closing.kind in (OR, AND, WITH) and closing.level < SENTENCE:
            if closing.level > TIGHT and closing.kind != OR:
                self._doubt()
            return closing.kind
        if not self._starts_a_case([last, *rest], 1) and not self._is_guard(rest[0]):
            self._doubt()
        return OR if self._are_alike(last, rest[0]) and not self._is_guard(rest[0]) else AND

    def _are_alike(self, one: Node, other: Node) -> bool:
        """Whether each could be a defect by itself, so that a comma may list them."""
        if self._is_guard(one) or self._is_guard(other):
            return False
        general = [
            n.fact in self.pack.facts and self.pack.facts[n.fact].general for n in (one, other)
        ]
        is_symptoms = one.says(YES) and other.says(YES) and not any(general)
        return is_symptoms or (one.is_measured and other.is_measured)

    def _is_benign(self, node: Node) -> bool:
        is_normal = any(self.pack.cues["normal"].search(t.written + t.fact) for t in node.terms)
        return node.says(NO) or is_normal or self._is_guard(node)

    def _starts_a_case(self, nodes: Sequence[Node], at: int) -> bool:
        return any(_excludes(earlier, nodes[at]) for earlier in nodes[:at])

    def _arranged(self, nodes: list[Node]) -> Alternatives:
        if len(nodes) == 1:
            return nodes[0].alternatives
        joints = [node.joint for node in nodes[1:]]
        if cases := self._cases(nodes, 0):
            return _sum([self._arranged(case) for case in cases])
        opening = list(takewhile(lambda joint: joint.kind != OR, joints))
        if COLON in opening:
            at = opening.index(COLON) + 1
            return _product([self._arranged(nodes[:at]), self._arranged(nodes[at:])])
        for at in range(1, len(nodes)):
            if cases := self._cases(nodes, at):
                if any(node.joint == (OR, SENTENCE) for node in cases[-1][1:]):
                    self._doubt()
                table = Node(nodes[at].joint, _sum([self._arranged(case) for case in cases]))
                return self._arranged([*nodes[:at], table])
        if (OR, SENTENCE) in joints and (AND, SENTENCE) not in joints:
            return _sum([self._arranged(run) for run in _split(nodes, OR, SENTENCE)])
        if all(joint.kind != OR for joint in joints):
            return _product([node.alternatives for node in nodes])
        return self._mixed(nodes)

    def _cases(self, nodes: list[Node], at: int) -> list[list[Node]]:
        """From one fact on, a run for each of its values: 铁塔≥2%，水泥杆≥3%."""
        head = nodes[at]
        is_qualified = at + 1 < len(nodes) and nodes[at + 1].joint.kind != OR
        if not head.fact or not is_qualified:
            return []
        cuts = [
            index
            for index, node in enumerate(nodes[at + 2 :], at + 2)
            if node.fact == head.fact
            and node.joint.kind != BESIDE
            and (_excludes(head, node) or (node.joint.kind == OR and not at))
        ]
        is_bound = at and not self._is_guard(head) and any(nodes[c].joint.kind == AND for c in cuts)
        if not cuts or is_bound:
            return []
        cases = [nodes[start:end] for start, end in pairwise([at, *cuts, len(nodes)])]
        commas = [sum(n.joint == (AND, COMMA) for n in case[1:]) for case in cases]
        if commas[-1] > max(commas[:-1]) and nodes[cuts[-1]].joint.level < SENTENCE:
            self._doubt()  # what ends the last may hold for all
        if at and not self._is_guard(head):
            self._doubt()
        return cases

    def _mixed(self, nodes: list[Node]) -> Alternatives:
        runs = _split(nodes, OR, TIGHT)
        flat = _sum([_product([node.alternatives for node in run]) for run in runs])
        ors = [node.joint.level for node in nodes[1:] if node.joint.kind == OR]
        ands = [node.joint.level for node in nodes[1:] if node.joint.kind in (AND, GIVEN)]
        facts = [{term.fact for node in run for term in node.terms} for run in runs]
        first = runs[0]
        has_lone_guard = self._is_guard(first[0]) and first[0].fact not in facts[-1]
        is_parallel = set.intersection(*facts) and min(map(len, runs)) > 1
        if len(runs) == len(nodes) or (is_parallel and not has_lone_guard):
            return flat
        is_given = first[-1].joint.kind == GIVEN and len(first) > 1
        is_guarded = self._is_guard(first[0]) and len(first) > 1 and first[1].joint.kind != AND
        if (is_given or is_guarded) and not any(self._is_guard(n) for n in nodes[len(first) :]):
            is_measured = all(node.is_measured for node in nodes[len(first) - 1 :])
            if min(ors) > max(ands, default=TIGHT) or not (is_given or is_measured):
                self._doubt()
            rest = self._arranged(nodes[len(first) - 1 :])
            return _product([*(node.alternatives for node in first[:-1]), rest])
        if not ands or min(ors) > max(ands):
            return flat
        self._doubt()
        if max(ands) <= min(ors) and not self._is_guard(first[0]):
            return flat
        nodes = [
            replace(n, joint=Joint(AND, n.joint.level)) if n.joint.kind == GIVEN else n
            for n in nodes
        ]
        nested = _product([self._arranged(run) for run in _split(nodes, AND, max(ands))])
        return nested if is_sound(nested) else flat


def is_possible(terms: Sequence[Term]) -> bool:
    """Whether some value of each fact meets all the terms on it."""
    for name in {term.fact for term in terms}:
        own = [term for term in terms if term.fact == name]
        if not any(all_of(own, {name: value}) for value in _tried(own)):
            return False
    return True


def is_sound(alternatives: Alternatives) -> bool:
    """Whether each alternative can hold, and no term and no alternative is made idle by another."""

    def implies(terms: Sequence[Term], others: Sequence[Term]) -> bool:
        return not any(is_possible([*terms, negated(other)]) for other in others)

    return (
        all(map(is_possible, alternatives))
        and not any(implies(*pair) for pair in permutations(alternatives, 2))
        and not any(implies([a], [b]) for terms in alternatives for a, b in permutations(terms, 2))
    )


def _tried(terms: Sequence[Term]) -> list[Value]:
    limits = sorted(term.number for term in terms if term.number is not None)
    if not limits:
        return [frozenset({value}) for value in ("", *(term.written for term in terms))]
    return [*limits, limits[0] - 1, limits[-1] + 1, *(sum(pair) / 2 for pair in pairwise(limits))]


def _is_a_range(terms: Sequence[Term]) -> bool:
    return sorted(term.op[0] for term in terms) == ["<", ">"] and is_possible(terms)


def _excludes(one: Node, other: Node) -> bool:
    both = _product([one.alternatives, other.alternatives])
    return bool(one.fact) and one.fact == other.fact and not any(map(is_possible, both))


def _parts(joint: Joint) -> bool:
    return joint.kind in (OR, LIST) or joint == (BARE, SENTENCE)


def _split(nodes: list[Node], kind: str, level: int) -> list[list[Node]]:
    cuts = [
        at for at, n in enumerate(nodes) if at and n.joint.kind == kind and n.joint.level >= level
    ]
    return [nodes[start:end] for start, end in pairwise([0, *cuts, len(nodes)])]


def _sum(conditions: Sequence[Alternatives]) -> Alternatives:
    return tuple(dict.fromkeys(terms for alternatives in conditions for terms in alternatives))


def _product(conditions: Sequence[Alternatives]) -> Alternatives:
    joined: Alternatives = ((),)
    for alternatives in conditions:
        joined = tuple(tuple(dict.fromkeys(a + b)) for a, b in product(joined, alternatives))
        if len(joined) > MOST_ALTERNATIVES:
            raise Unread("")
    return joined

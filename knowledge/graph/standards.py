"""A pack as steps between names. The graph and the paths in replies are both made of these."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from knowledge.pack import DEFECT, JOB, Criterion, Pack, Subject
from knowledge.reading.links.linking import Link, Match
from knowledge.words.lexicon import Word

UNCONDITIONAL = "无附加条件"
# The relation that leads into each kind of node on the way from a standard to a level.
RELATION_INTO = {
    "clause": "has_clause",
    "equipment": "covers",
    "object": "covers",
    "component": "has_component",
    "part": "has_part",
    "phenomenon": "shows",
    "work": "undergoes",
    "condition": "when",
    "level": "graded",
}
KINDS = {
    DEFECT: ("equipment", "component", "part", "phenomenon"),
    JOB: ("object", "component", "part", "work"),
}


class Step(NamedTuple):
    source_kind: str
    source: str
    relation: str
    target_kind: str
    target: str
    criterion: str = ""  # nodes are shared by name, so an edge says which row it belongs to


def all_edges(pack: Pack) -> list[Step]:
    lexicon = pack.lexicon
    edges = [_alias(word, term) for word in lexicon.words.values() for term in sorted(word.terms)]
    edges += [_close(a, b) for a, others in lexicon.counts_as.items() for b in sorted(others)]
    terms = {edge.target for edge in edges}
    for subject in pack.subjects:
        edges += [Step("term", n, "word_in", kind, n) for kind, n in _places(subject) if n in terms]
        edges += _type_edge(pack, subject)
        edges += [edge for row in subject.criteria for edge in chain(subject, row)]
        for name, words in [*subject.names, (subject.phenomenon, subject.symptoms)]:
            edges += [_spelling(t, subject, name) for word in words for t in sorted(word.terms)]
    # A term and a part may have one name, and are still two nodes.
    return [e for e in dict.fromkeys(edges) if e.relation != "alias_of" or e.source != e.target]


def edges_of(pack: Pack, criterion: str) -> list[Step]:
    row = pack.criteria[criterion]
    return _distinct([edge for s in pack.subjects if row in s.criteria for edge in chain(s, row)])


def chain(subject: Subject, row: Criterion) -> list[Step]:
    """standard → clause → equipment → component → part → phenomenon → condition → level"""
    nodes = [
        ("standard", row.standard),
        ("clause", row.clause),
        *_places(subject),
        ("condition", str(row.condition) or UNCONDITIONAL),
        ("level", row.level),
    ]
    return [Step(*a, RELATION_INTO[b[0]], *b, row.id) for a, b in pairwise(nodes)]


def path(pack: Pack, match: Match, rows: list[Criterion]) -> list[Step]:
    """The edges from the words that were matched to the levels of the rows."""
    edges = [edge for link in match.links for edge in _from_word(pack, link, match.subject)]
    edges += [
        edge for row in rows if row in match.subject.criteria for edge in chain(match.subject, row)
    ]
    return _distinct(edges + _type_edge(pack, match.subject))


def _from_word(pack: Pack, link: Link, subject: Subject) -> Iterator[Step]:
    word = link.mention.word
    close = pack.lexicon.counts_as
    routes = [(term, term) for term in sorted(word.terms & link.wanted, key=link.name.__ne__)]
    routes += [
        (t, w) for t in sorted(word.terms) for w in sorted(link.wanted) if w in close.get(t, ())
    ]
    term, wanted = routes[0]
    if word.spelling:  # a pattern or a measurement has no alias
        yield _alias(word, term)
    yield _close(term, wanted)
    yield _spelling(wanted, subject, link.name)


def _places(subject: Subject) -> list[tuple[str, str]]:
    names = subject.equipment, subject.component, subject.part, subject.phenomenon
    return [(kind, name) for kind, name in zip(KINDS[subject.kind], names, strict=True) if name]


def _alias(word: Word, term: str) -> Step:
    return Step("alias", word.spelling, "alias_of", "term", term)


def _close(term: str, other: str) -> Step:
    return Step("term", term, "counts_as", "term", other)


def _spelling(term: str, subject: Subject, name: str) -> Step:
    kind = next((kind for kind, place in _places(subject) if place == name), "")
    return Step("term", term, "word_in", kind, name)


def _type_edge(pack: Pack, subject: Subject) -> list[Step]:
    kind = pack.type_of(subject)
    return [Step("phenomenon", subject.phenomenon, "of_type", "defect_type", kind)] if kind else []


def _distinct(edges: list[Step]) -> list[Step]:
    """Without repeats, and without the steps from a word to itself."""
    return [edge for edge in dict.fromkeys(edges) if edge.criterion or edge.source != edge.target]

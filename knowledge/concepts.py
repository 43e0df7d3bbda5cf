"""What the models are told of a text: the concepts that it links to, and never a level."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from classifiers.text import Segmenter
from knowledge.lexicon import Role
from knowledge.pack import Pack
from knowledge.reading.dialogue import resume
from knowledge.reading.judgement import Judgement
from knowledge.reading.values import values_of
from knowledge.tables import read_table

MOST_CONCEPTS = 12
NEAREST_CLAUSES = 3


class PackKnowledge:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def dictionary(self) -> dict[str, list[str]]:
        words = self.pack.lexicon.words.items()
        return {key: sorted(word.terms) for key, word in words if word.role is not Role.NOISE}

    def concepts(self, text: str) -> list[str]:
        topic = resume(self.pack, text.split("\n"))
        linked = [concept for judgement in topic.judgements for concept in self._of(judgement)]
        mentioned = [min(m.terms) for m in topic.passage.symptoms + topic.passage.things]
        return list(dict.fromkeys(filter(None, linked or mentioned)))[:MOST_CONCEPTS]

    def _of(self, judgement: Judgement) -> Iterator[str | None]:
        if match := judgement.match:
            subject, facts = match.subject, values_of(judgement.readings)
            yield from (subject.equipment, subject.part or subject.component, subject.phenomenon)
            yield self.pack.type_of(subject)
            terms = [term for row in subject.criteria for term in row.condition.terms]
            yield from (str(term) for term in terms if term.truth(facts))


class ClauseKnowledge:
    """Concepts from a table of clauses: the nearest clauses' texts and their sections."""

    def __init__(self, path: Path) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.dictionary: dict[str, list[str]] = {}
        rows = read_table(path, required=["text"], optional=["section"])
        self._clauses: Sequence[list[str]] = [[row["section"], row["text"]] for row in rows]
        self._vectoriser = TfidfVectorizer(analyzer=Segmenter({}), sublinear_tf=True)
        self._vectors = self._vectoriser.fit_transform(map(" ".join, self._clauses))

    def concepts(self, text: str) -> list[str]:
        likeness = (self._vectors @ self._vectoriser.transform([text]).T).toarray().ravel()
        nearest = [row for row in (-likeness).argsort()[:NEAREST_CLAUSES] if likeness[row] > 0]
        return list(dict.fromkeys(c for row in nearest for c in self._clauses[row] if c))

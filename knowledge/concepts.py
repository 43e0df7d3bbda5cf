"""What the models are told of a text: the concepts that it links to, and never a level."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from classifiers.ranking import ClauseRanker
from knowledge.files.tables import read_table
from knowledge.pack import Pack
from knowledge.reading.dialogue import resume
from knowledge.reading.judgement import Judgement
from knowledge.reading.values import values_of
from knowledge.words.lexicon import Role

MOST_CONCEPTS = 12
NEAREST_CLAUSES = 3
SAMPLE = 100  # texts
OPENING = 200  # characters


class PackKnowledge:
    def __init__(self, pack: Pack, with_types: bool = True) -> None:
        """A model that predicts the defect type must not be told it."""
        self.pack, self.with_types = pack, with_types

    @cached_property
    def dictionary(self) -> dict[str, list[str]]:
        words = self.pack.lexicon.words.items()
        return {key: sorted(word.terms) for key, word in words if word.role is not Role.NOISE}

    def concepts(self, text: str) -> list[str]:
        topic = resume(self.pack, text.split("\n"))
        linked = [concept for judgement in topic.judgements for concept in self._of(judgement)]
        mentioned = [min(m.terms) for m in topic.passage.symptoms + topic.passage.things]
        return list(dict.fromkeys(filter(None, linked or mentioned)))[:MOST_CONCEPTS]

    def covers(self, texts: Sequence[str]) -> bool:
        """Whether a fair share of the texts speak of the pack's criteria."""
        sample = texts[:: len(texts) // SAMPLE + 1]
        topics = [resume(self.pack, [text[:OPENING]]) for text in sample]
        return sum(any(j.match for j in topic.judgements) for topic in topics) >= len(sample) / 4

    def _of(self, judgement: Judgement) -> Iterator[str | None]:
        if match := judgement.match:
            subject, facts = match.subject, values_of(judgement.readings)
            yield from (subject.equipment, subject.part or subject.component, subject.phenomenon)
            yield self.pack.type_of(subject) if self.with_types else None
            terms = [term for row in subject.criteria for term in row.condition.terms]
            yield from (str(term) for term in terms if term.truth(facts))


class ClauseKnowledge:
    """Concepts from a table of clauses: the nearest clauses' texts and their sections."""

    def __init__(self, path: Path) -> None:
        self.dictionary: dict[str, list[str]] = {}
        rows = read_table(path, required=["text"], optional=["section"])
        self._clauses = [[row["section"], row["text"]] for row in rows]
        self._ranker = ClauseRanker({str(n): [" ".join(c)] for n, c in enumerate(self._clauses)})

    def concepts(self, text: str) -> list[str]:
        (likeness,) = self._ranker.scores([text])
        nearest = [row for row in (-likeness).argsort()[:NEAREST_CLAUSES] if likeness[row] > 0]
        return list(dict.fromkeys(c for row in nearest for c in self._clauses[row] if c))

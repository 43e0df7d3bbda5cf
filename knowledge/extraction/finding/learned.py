"""What a trained model learns from, and how its triples join those of the rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from classifiers.base import Progress
from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated, Relation
from classifiers.extraction.options import Options
from knowledge.extraction.finding.rules import Found, Name, Reading
from knowledge.extraction.models import Predicate, tail_kind

if TYPE_CHECKING:
    from classifiers.extraction.extractor import Extractor

OPTIONS = Options(batch_size=16, rate=4e-3)
LEAST_EXAMPLES = 20  # of a relation; the rules keep one that has fewer
LEAST_STEPS, LEAST_EPOCHS, MOST_EPOCHS = 600, 10, 40


class Parses(Protocol):
    def parse(self, sentences: Sequence[str]) -> list[Annotated]: ...


class Learned(NamedTuple):
    extractor: "Extractor"
    parser: Parses | None


class Reviewed(NamedTuple):
    reading: Reading
    accepted: list[Found]


def texts_of(readings: Iterable[Reading], parser: Parses | None) -> list[Annotated]:
    texts = [reading.text for reading in readings]
    if not parser:
        return texts
    parsed = parser.parse([text.text for text in texts])
    return [
        replace(text, words=tree.words, hints=[*text.hints, *(word.span for word in tree.words)])
        for text, tree in zip(texts, parsed, strict=True)
    ]


def teachable(reviewed: Iterable[Reviewed]) -> set[str]:
    counts = Counter(t.relation for _, triples in reviewed for t in triples if _is_inside(t))
    return {relation for relation, count in counts.items() if count >= LEAST_EXAMPLES}


def learn(
    reviewed: Sequence[Reviewed],
    unlabelled: Sequence[str],
    encoders: Sequence[str],
    parser: Parses | None,
    progress: Progress,
) -> Learned:
    from classifiers.extraction.extractor import Extractor

    taught, examples = teachable(reviewed), []
    texts = texts_of((reading for reading, _ in reviewed), parser)
    for text, (_, accepted) in zip(texts, reviewed, strict=True):
        spans = {name.span for found in accepted for name in (found.head, found.tail)}
        relations = [
            Relation(head.span, relation, tail.span)
            for head, relation, tail, _ in accepted
            if head.span and tail.span and relation in taught
        ]
        examples.append(replace(text, entities=sorted(filter(None, spans)), relations=relations))
    epochs = LEAST_STEPS * OPTIONS.batch_size // len(examples)
    options = replace(
        OPTIONS, encoders=encoders, epochs=min(max(epochs, LEAST_EPOCHS), MOST_EPOCHS)
    )
    return Learned(Extractor.trained(examples, [], options, progress, unlabelled), parser)


def triples_of(readings: Sequence[Reading], model: Learned | None) -> list[list[Found]]:
    """Each sentence's triples, with none twice."""
    found = [reading.triples for reading in readings]
    if model:
        extracted = model.extractor.extract(texts_of(readings, model.parser))
        learned = model.extractor.names["relations"]
        found = [_joined(*pair, learned) for pair in zip(readings, extracted, strict=True)]
    return [list({triple.words: triple for triple in row[::-1]}.values())[::-1] for row in found]


def _joined(reading: Reading, extracted: Annotated, learned: Sequence[str]) -> list[Found]:
    """The rules keep what the model cannot see or has not learned, and what a sentence denies."""
    found = [t for t in reading.triples if not _is_inside(t) or t.relation not in learned]
    kept: list[Relation] = []
    for one, chance in sorted(extracted.confidence.items(), key=lambda pair: -pair[1]):
        head, relation, tail = one
        is_denied = relation == Predicate.HAS_DEFECT and any(
            tail.overlaps(symptom) and tail.start >= symptom.start for symptom in reading.unstated
        )
        is_variant = any(head.overlaps(k.head) and tail.overlaps(k.tail) for k in kept)
        if tail.kind == tail_kind(relation) and not is_denied and not is_variant:
            kept.append(one)
            names = Name.at(extracted.text, head), Name.at(extracted.text, tail)
            found.append(Found(names[0], relation, names[1], chance))
    return sorted(found, key=lambda triple: max(triple.head.start or 0, triple.tail.start or 0))


def _is_inside(triple: Found) -> bool:
    return bool(triple.head.span and triple.tail.span)


def score(reviewed: Sequence[Reviewed], model: Learned | None) -> scoring.Score:
    found = triples_of([one.reading for one in reviewed], model)
    wanted = [one.accepted for one in reviewed]
    return scoring.score(lambda triples: (triple.words for triple in triples), wanted, found)

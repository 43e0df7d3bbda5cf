"""Labelled fault reports, as a site would hold them after review. Needs Django to be set up."""

from collections.abc import Sequence

from classifiers.extraction.annotations import Annotated
from knowledge.extraction.finding.learned import Reviewed
from knowledge.extraction.finding.rules import Found, Name, RuleReader
from knowledge.extraction.finding.sentences import sentences
from knowledge.extraction.models import Kind, Predicate
from knowledge.pack import STARTER, Pack, read_folder

PACK = Pack(read_folder(STARTER))
DEFECT = Predicate.HAS_DEFECT.value


def as_reviewed(reports: Sequence[Annotated]) -> list[Reviewed]:
    """Only defects count, since the set marks little else."""
    reviewed = []
    for report in reports:
        reader, end = RuleReader(PACK), 0
        for paragraph, text in sentences([report.text]):
            start = report.text.index(text, end)
            end = start + len(text)
            accepted = [
                Found(
                    Name(
                        report.quote(head),
                        Kind.PART.value,
                        head.start - start if start <= head.start and head.end <= end else None,
                    ),
                    DEFECT,
                    Name(report.quote(tail), Kind.DEFECT.value, tail.start - start),
                )
                for head, _, tail in report.relations
                if tail.kind == "fault" and start <= tail.start and tail.end <= end
            ]
            reading = reader(paragraph, text)
            defects = [found for found in reading.triples if found.relation == DEFECT]
            reviewed.append(Reviewed(reading._replace(triples=defects), accepted))
    return reviewed

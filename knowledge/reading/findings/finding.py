"""One defect or job in a passage."""

from dataclasses import dataclass, field

from knowledge.pack import Subject
from knowledge.reading.links.linking import Match
from knowledge.reading.links.sightings import Sighting
from knowledge.reading.text.mentions import Mention, Span
from knowledge.reading.values import Readings


@dataclass(eq=False)
class Finding:
    kind: str
    sighting: Sighting
    matches: list[Match]  # empty where no criterion covers it
    spans: list[Span] = field(default_factory=list)  # in the order that they were said
    host: "Finding | None" = None  # the finding that this one is also a fact of
    shared: list[tuple[Span, frozenset[str]]] = field(default_factory=list)  # borrowed facts
    given: Readings = field(default_factory=dict)  # facts that need no reading

    @property
    def key(self) -> int:
        """Stays the same as follow-ups are added to the passage."""
        return self.sighting.symptom.start

    @property
    def subject(self) -> Subject:
        return self.matches[0].subject

    def between(self, symptom: Mention) -> Span:
        return min(self.key, symptom.start), max(self.key, symptom.start)


@dataclass(frozen=True)
class FollowUp:
    about: int  # the key of a finding
    says_where: bool = False

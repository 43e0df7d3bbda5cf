"""A report's fields, and how a finding fills them."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from assistant.models import Policy
from assistant.replies.shape import Finding
from knowledge.pack import DEFECT, JOB, Pack


@dataclass(frozen=True)
class Form:
    kind: str = DEFECT
    station: str = ""
    asset: str = ""
    voltage: str = ""
    part: str = ""
    defect_type: str = ""
    level: str = ""
    description: str = ""
    readings: str = ""
    due_at: datetime | None = None  # None takes the site's deadline for the level
    override_reason: str = ""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"due_at": self.due_at and self.due_at.isoformat()}


@dataclass(frozen=True)
class Source:
    """The finding of a conversation that a form began from."""

    message_id: Any
    finding: Finding
    escalate: bool
    knowledge_version: str
    model_version: str
    found_at: datetime

    @property
    def form(self) -> Form:
        finding = self.finding
        return Form(
            kind=finding["kind"],
            station=finding["station"] or "",
            asset=finding["asset"] or "",
            voltage=finding["voltage"] or "",
            part=finding["part"] or finding["component"] or "",
            defect_type="" if finding["kind"] == JOB else finding["defect_type"] or "",
            level=finding["suggested_level"] or "",
            description=finding["description"],
            readings="; ".join(finding["facts"]),
        )


def deadline(pack: Pack, level: str, found_at: datetime) -> datetime | None:
    highest_first = reversed(pack.scales[DEFECT].levels)
    hours = dict(zip(highest_first, Policy.current().fix_hours, strict=False)).get(level)
    return (found_at + timedelta(hours=hours)).replace(second=0, microsecond=0) if hours else None

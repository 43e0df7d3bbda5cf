"""The reply's fields. The OpenAPI schema is made from these; docs/api.md explains them."""

from typing import Literal, TypedDict

from knowledge.assets.showing import AssetRecord


class Clause(TypedDict):
    id: str
    standard: str
    clause: str
    level: str | None
    summary: str
    wording: str
    verified: bool
    note: str


Step = TypedDict("Step", {"from": str, "relation": str, "to": str})


class Mark(TypedDict):
    start: int
    end: int
    role: Literal["thing", "symptom", "fact"]
    term: str


class Chance(TypedDict):
    label: str
    probability: float


class Weight(TypedDict):
    word: str
    weight: float


class Question(TypedDict):
    fact: str
    text: str
    options: list[str]


class Finding(TypedDict):
    key: int
    kind: Literal["defect", "job"]
    text: str
    station: str | None
    asset: str | None
    asset_record: AssetRecord | None
    asset_note: str
    voltage: str | None
    equipment: str | None
    component: str | None
    part: str | None
    phenomenon: str | None
    description: str
    link: Literal["words", "sound", "ranker", "clause"] | None
    defect_type: str | None
    type_source: Literal["standard", "model"] | None
    confidence: float | None
    runners_up: list[Chance]
    model_words: list[Weight]
    level: str | None
    possible_levels: list[str]
    suggested_level: str | None
    facts: list[str]
    clauses: list[Clause]
    would_be: list[Clause]
    outlook: list[str]
    related: list[Clause]
    path: list[Step]


class ModelCard(TypedDict):
    name: str
    version: str
    encoder: str
    trained_on: Literal["generated", "real", "both"]
    real_labels: int
    validated: bool


class Opinion(TypedDict):
    status: Literal["pending", "given", "skipped", "unavailable"]
    finding: int | None
    level: str | None
    chances: list[Chance]
    concepts: list[Weight]
    model: ModelCard | None
    note: str


class Reply(TypedDict):
    kind: Literal["defect", "job", "other"]
    message: str
    remark: str
    level: str | None
    possible_levels: list[str]
    suggested_level: str | None
    question: Question | None
    escalate: bool
    escalation_reasons: list[str]
    findings: list[Finding]
    reading: list[Clause]
    text: str
    marks: list[Mark]
    opinion: Opinion
    type_model: ModelCard | None
    knowledge_version: str
    notices: list[str]
    language: Literal["zh-hans", "en"]
    names: dict[str, str]


def no_opinion(status: Literal["pending", "skipped", "unavailable"], note: str = "") -> Opinion:
    return Opinion(
        status=status, finding=None, level=None, chances=[], concepts=[], model=None, note=note
    )

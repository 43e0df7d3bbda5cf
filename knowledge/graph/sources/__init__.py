"""The records that the graph is made from, each kind cut into parts."""

from knowledge.graph.sources import assets, pack, reviewed
from knowledge.graph.syncing import Part


def knowledge_parts() -> dict[str, Part]:
    """All but the reports, which the assistant adds."""
    return pack.parts() | assets.parts() | reviewed.parts()

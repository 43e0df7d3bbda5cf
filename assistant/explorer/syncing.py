"""Keeping the stores level with the records, confirmed reports among them."""

import time
from collections.abc import Iterator

from django.db.models import Max, QuerySet, Sum
from django.utils import timezone

from assistant.models import Report
from knowledge.graph import stores
from knowledge.graph.shapes import MOST_RANK, Edge, Kind, Node, Relation
from knowledge.graph.sources import knowledge_parts
from knowledge.graph.sources.assets import asset_node
from knowledge.graph.stores.base import Unavailable
from knowledge.graph.syncing import Part, parts_of, sync
from knowledge.pack import DEFECT

REST = 50  # times as long as looking for changes took, so a large site spends little on looking
SHOWN = 200  # characters of a description
_due = 0.0


def keep_up() -> None:
    """For a timer."""
    global _due
    if time.monotonic() < _due:
        return
    started = time.monotonic()
    parts = all_parts()
    _due = started + min(REST * (time.monotonic() - started), 60)
    sync(stores.sql, parts, _pause, gives_way=True)
    if neo4j := stores.neo4j():
        try:
            sync(neo4j, parts, gives_way=True)
        except Unavailable as error:
            stores.note_failure(error)
        else:
            stores.note_recovery()


def _pause(done: int, total: int) -> None:
    """A writer that waits for SQLite tries again every tenth of a second."""
    if done < total:
        time.sleep(0.1)


def all_parts() -> dict[str, Part]:
    reports = Report.objects.filter(confirmed_at__isnull=False, is_sample=False)
    reports = reports.select_related("asset_record__station")
    signs = Max("confirmed_at"), Sum("revision"), Sum("team"), Sum("asset_record")
    return knowledge_parts() | parts_of("reports", reports, _edges, *signs)


def _edges(reports: QuerySet[Report]) -> Iterator[Edge]:
    """Only the report's own node holds what its author typed, since only that node is private."""
    for report in reports:
        about = {
            "level": report.level,
            "found_on": timezone.localdate(report.found_at).isoformat(),
            "place": f"{report.station} {report.asset}".strip(),
            "description": report.description[:SHOWN],
        }
        label = f"#{report.pk} {report.asset}"
        node = Node(Kind.REPORT, str(report.pk), label, about, report.author_id, report.team_id)
        newest_first = MOST_RANK - max(int(report.found_at.timestamp()) // 60, 0)
        is_defect = report.kind == DEFECT
        if report.asset_record:
            relation = Relation.HAS_DEFECT if is_defect else Relation.HAS_JOB
            yield Edge(asset_node(report.asset_record), relation, node, newest_first)
        what = Node(Kind.PHENOMENON if is_defect else Kind.WORK, report.phenomenon)
        for relation, target in (
            (Relation.REPORTS, what if what.name else Node(Kind.DEFECT_TYPE, report.defect_type)),
            (
                Relation.CONCERNS,
                Node(Kind.EQUIPMENT if is_defect else Kind.OBJECT, report.equipment),
            ),
            (Relation.RATED, Node(Kind.LEVEL, report.level)),
        ):
            if target.name:
                yield Edge(node, relation, target, newest_first)

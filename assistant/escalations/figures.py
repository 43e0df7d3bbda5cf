"""The dashboard's figures, over what the user supervises."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.escalations import showing
from assistant.models import Event, Report
from assistant.people import access
from assistant.replies.naming import named
from knowledge.pack import DEFECT, Pack

Action = Event.Action
MONTHS = 12
MOST_ASSETS = 10


@dataclass(frozen=True)
class Bar:
    label: str
    total: int
    shares: list[
        tuple[str, int, float]
    ]  # each level, its count, and its percent of the longest bar


@dataclass(frozen=True)
class Rate:
    label: str
    count: int
    of: int


def dashboard(pack: Pack, user: User) -> dict[str, Any]:
    starts = _month_starts()
    supervised = access.supervised_reports(user).order_by()
    defects = supervised.filter(kind=DEFECT, found_at__gte=starts[0])
    defects = defects.exclude(status=Report.Status.CLOSED, confirmed_at=None)  # rejected
    levels = pack.scales[DEFECT].levels[::-1]
    by_level = {f"n{i}": Count("id", filter=Q(level=level)) for i, level in enumerate(levels)}

    def bars(rows: list[tuple[str, dict[str, Any]]]) -> list[Bar]:
        counted = [(label, [row.get(name, 0) for name in by_level]) for label, row in rows]
        longest = max((sum(counts) for _label, counts in counted), default=0) or 1
        return [
            Bar(
                label,
                sum(counts),
                [(x, n, 100 * n / longest) for x, n in zip(levels, counts, strict=True) if n],
            )
            for label, counts in counted
        ]

    def grouped(*fields: str, **more: Any) -> QuerySet[Any]:
        return defects.values(*fields).annotate(n=Count("id"), **by_level, **more).order_by("-n")

    types = list(grouped("defect_type"))
    totals = sum((Counter({name: row[name] for name in by_level}) for row in types), Counter[str]())
    assets = grouped("station_key", "asset_key", place=Min("station"), name=Min("asset"))
    months = [
        (
            f"{start:%Y-%m}",
            defects.filter(found_at__gte=start, found_at__lt=end).aggregate(**by_level),
        )
        for start, end in pairwise(starts)
    ]
    queue = showing.queue_of(user)
    return {
        "types": bars([(named(pack, row["defect_type"]) or "—", row) for row in types]),
        "levels": bars(
            [(named(pack, x), {n: totals[n]}) for x, n in zip(levels, by_level, strict=True)]
        ),
        "assets": bars([(f"{row['place']} {row['name']}", row) for row in assets[:MOST_ASSETS]]),
        "months": bars(months),
        "waiting": queue.count(),
        "overdue_escalations": queue.filter(due_at__lt=timezone.now()).count(),
        "overdue_reports": showing.overdue_reports(user).count(),
        "rates": _overruling(user, supervised, starts[0]),
        "has_samples": defects.filter(is_sample=True).exists(),
    }


def _overruling(user: User, reports: QuerySet[Report], since: datetime) -> list[Rate]:
    """A decision on an escalation counts once, whatever the number of its reports."""
    escalations = access.escalations_of(user).order_by()
    is_theirs = Q(escalation=None, report__in=reports) | Q(report=None, escalation__in=escalations)
    ruled, filed = Q(action__in=[Action.CONFIRM, Action.OVERRIDE]), Q(action=Action.SUBMIT)
    dismissed = Q(action=Action.DISMISS)
    regraded, retyped = ~Q(level=F("suggested_level")), ~Q(defect_type=F("suggested_type"))
    measures = [
        (_("主管改了等级"), ruled, regraded),
        (_("主管改了类型"), ruled & ~Q(suggested_type=""), retyped),
        (_("主管排除了上报"), (ruled | dismissed) & Q(report=None), dismissed),
        (_("巡检员改了等级"), filed & ~Q(suggested_level=""), regraded),
        (_("巡检员改了类型"), filed & ~Q(suggested_type=""), retyped),
    ]
    counts = {}
    for i, (_label, among, which) in enumerate(measures):
        counts[f"count{i}"] = Count("id", filter=among & which)
        counts[f"of{i}"] = Count("id", filter=among)
    found = Event.objects.filter(is_theirs, at__gte=since).aggregate(**counts)
    return [Rate(m[0], found[f"count{i}"], found[f"of{i}"]) for i, m in enumerate(measures)]


def _month_starts() -> list[datetime]:
    """Of each month shown, and of the next."""
    today, zone = timezone.localdate(), timezone.get_current_timezone()
    following = today.year * 12 + today.month
    months = (divmod(month, 12) for month in range(following - MONTHS, following + 1))
    return [datetime(year, month + 1, 1, tzinfo=zone) for year, month in months]

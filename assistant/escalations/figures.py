"""The dashboard's figures, over what the user supervises."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.escalations import showing
from assistant.listing.paging import count_up_to, total_of
from assistant.listing.word_index import newest_first
from assistant.models import Event, Figures, Report
from assistant.people import access
from assistant.people.roles import Role, teams_of
from assistant.vocabulary import renamed_types
from knowledge.english.naming import named
from knowledge.pack import DEFECT, Pack
from knowledge.store import current_pack

Action = Event.Action
MONTHS = 12
MOST_ASSETS = 10
COUNTED_AT_ONCE = 2000  # reports
FRESH_FOR = timedelta(minutes=1)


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


def latest(pack: Pack, user: User) -> tuple[Figures, bool]:
    """Counted now for a small site. A large one gets the last count, and whether one is due."""
    if (
        count_up_to(newest_first(access.supervised_reports(user)), COUNTED_AT_ONCE)
        < COUNTED_AT_ONCE
    ):
        return Figures(counts=_counts(pack, user)), False
    kept, now = Figures.objects.get_or_create(scope=_scope(user))[0], timezone.now()
    if kept.counted_at and now - kept.counted_at < FRESH_FOR:
        return kept, False
    unasked = Q(asked_at=None) | Q(asked_at__lt=now - FRESH_FOR)
    is_due = Figures.objects.filter(unasked, pk=kept.pk).update(asked_at=now)
    kept.asked_at = now
    return kept, bool(is_due)


def recount(user_id: int) -> None:
    user = User.objects.get(pk=user_id)
    counts = _counts(current_pack(), user)
    kept = Figures.objects.filter(scope=_scope(user))
    kept.update(counts=counts, counted_at=timezone.now(), asked_at=None)


def dashboard(pack: Pack, user: User, figures: Figures) -> dict[str, Any]:
    """What is waiting or overdue is always of this moment."""
    counts, levels = figures.counts, pack.scales[DEFECT].levels[::-1]

    def bars(rows: list[tuple[str, Counter[str]]]) -> list[Bar]:
        longest = max((row.total() for _label, row in rows), default=0) or 1
        return [
            Bar(label, row.total(), [(x, row[x], 100 * row[x] / longest) for x in levels if row[x]])
            for label, row in rows
        ]

    def stored(name: str) -> list[tuple[str, Counter[str]]]:
        return [(label, Counter(row)) for label, row in counts.get(name, [])]

    types, renamed = defaultdict[str, Counter[str]](Counter), renamed_types()
    for code, row in stored("types"):
        types[named(pack, renamed.get(code, code)) or "—"] += row
    totals, queue = sum(types.values(), Counter[str]()), showing.queue_of(user)
    return {
        "types": bars(sorted(types.items(), key=lambda item: -item[1].total())),
        "levels": bars([(named(pack, x), Counter({x: totals[x]})) for x in levels]),
        "assets": bars(stored("assets")),
        "months": bars(stored("months")),
        "waiting": total_of(queue),
        "overdue_escalations": total_of(queue.filter(due_at__lt=timezone.now())),
        "overdue_reports": total_of(showing.overdue_reports(user)),
        "rates": [
            Rate(label, *rate)
            for (label, *_rest), rate in zip(_measures(), counts.get("rates", []), strict=False)
        ],
        "has_samples": counts.get("has_samples"),
    }


def _scope(user: User) -> str:
    held = (sorted(teams_of(user, role)) for role in (Role.SUPERVISOR, Role.DEPUTY))
    return "all" if user.is_staff else " ".join(map(str, held))


def _counts(pack: Pack, user: User) -> dict[str, Any]:
    starts = _month_starts()
    supervised = access.supervised_reports(user).order_by()
    defects = supervised.filter(kind=DEFECT, found_at__gte=starts[0])
    defects = defects.exclude(status=Report.Status.CLOSED, confirmed_at=None)  # rejected
    levels = pack.scales[DEFECT].levels
    by_level = {f"n{i}": Count("id", filter=Q(level=level)) for i, level in enumerate(levels)}

    def grouped(*fields: str, **more: Any) -> QuerySet[Any]:
        return defects.values(*fields).annotate(n=Count("id"), **by_level, **more).order_by("-n")

    def levelled(row: dict[str, Any]) -> dict[str, int]:
        return {level: row[name] for level, name in zip(levels, by_level, strict=True)}

    def in_month(start: datetime, end: datetime) -> dict[str, int]:
        return levelled(defects.filter(found_at__gte=start, found_at__lt=end).aggregate(**by_level))

    assets = grouped("station_key", "asset_key", place=Min("station"), name=Min("asset"))
    return {
        "types": [(row["defect_type"], levelled(row)) for row in grouped("defect_type")],
        "assets": [(f"{x['place']} {x['name']}", levelled(x)) for x in assets[:MOST_ASSETS]],
        "months": [(f"{start:%Y-%m}", in_month(start, end)) for start, end in pairwise(starts)],
        "rates": _overruling(user, supervised, starts[0]),
        "has_samples": defects.filter(is_sample=True).exists(),
    }


def _measures() -> list[tuple[str, Q, Q]]:
    """Each rate's label, the events that it is among, and those of them that count."""
    ruled, filed = Q(action__in=[Action.CONFIRM, Action.OVERRIDE]), Q(action=Action.SUBMIT)
    dismissed = Q(action=Action.DISMISS)
    regraded, retyped = ~Q(level=F("suggested_level")), ~Q(defect_type=F("suggested_type"))
    return [
        (_("主管改了等级"), ruled, regraded),
        (_("主管改了类型"), ruled & ~Q(suggested_type=""), retyped),
        (_("主管排除了上报"), (ruled | dismissed) & Q(report=None), dismissed),
        (_("巡检员改了等级"), filed & ~Q(suggested_level=""), regraded),
        (_("巡检员改了类型"), filed & ~Q(suggested_type=""), retyped),
    ]


def _overruling(user: User, reports: QuerySet[Report], since: datetime) -> list[tuple[int, int]]:
    """A decision on an escalation counts once, whatever the number of its reports."""
    escalations = access.escalations_of(user).order_by()
    is_theirs = Q(escalation=None, report__in=reports) | Q(report=None, escalation__in=escalations)
    measures = _measures()
    counts = {}
    for i, (_label, among, which) in enumerate(measures):
        counts[f"count{i}"] = Count("id", filter=among & which)
        counts[f"of{i}"] = Count("id", filter=among)
    found = Event.objects.filter(is_theirs, at__gte=since).aggregate(**counts)
    return [(found[f"count{i}"], found[f"of{i}"]) for i in range(len(measures))]


def _month_starts() -> list[datetime]:
    """Of each month shown, and of the next."""
    today, zone = timezone.localdate(), timezone.get_current_timezone()
    following = today.year * 12 + today.month
    months = (divmod(month, 12) for month in range(following - MONTHS, following + 1))
    return [datetime(year, month + 1, 1, tzinfo=zone) for year, month in months]

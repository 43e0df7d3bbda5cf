"""Finding reports, for the list, the API and the export alike."""

from datetime import date, datetime, time

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from assistant.models import Report
from assistant.people.access import reports_of
from assistant.reports.form import Form
from assistant.reports.related import place_keys

SEARCHED = ("station", "asset", "part", "defect_type", "description", "author__username")
OPEN, OVERDUE = "open", "overdue"


def search(
    user: User,
    *,
    q: str = "",
    status: str = "",
    since: date | None = None,
    until: date | None = None,
    **exactly: str | int,
) -> QuerySet[Report]:
    """Newest first. Each word of `q` must be in some field, or be the report's number."""
    reports = reports_of(user).filter(**{field: code for field, code in exactly.items() if code})
    if status == OPEN:
        reports = reports.filter(status__in=Report.OPEN)
    elif status == OVERDUE:
        reports = reports.filter(status__in=Report.UNFIXED, due_at__lt=timezone.now())
    elif status:
        reports = reports.filter(status=status)
    zone = timezone.get_current_timezone()
    if since:
        reports = reports.filter(found_at__gte=datetime.combine(since, time.min, zone))
    if until:
        reports = reports.filter(found_at__lte=datetime.combine(until, time.max, zone))
    return reports.filter(*map(_having, q.split()))


def _having(word: str) -> Q:
    number = word.removeprefix("#")
    if number.isdecimal() and number != word:
        return Q(pk=int(number))
    matches = [Q(**{f"{field}__icontains": word}) for field in SEARCHED]
    if (asset := place_keys(Form(asset=word))[1]) and asset != word:
        matches.append(Q(asset_key=asset))
    return Q(*matches, _connector=Q.OR)

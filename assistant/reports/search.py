"""Finding reports, for the list, the API and the export alike."""

import re
from datetime import date, datetime, time

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from assistant.listing.word_index import newest_first
from assistant.models import Report
from assistant.people.access import reports_of
from assistant.reports.form import Form
from assistant.reports.related import place_keys
from assistant.vocabulary import names_of

SEARCHED = ("station", "asset", "part", "defect_type", "description")
NUMBER = re.compile(r"#\d+")
OPEN, OVERDUE = "open", "overdue"


def search(
    user: User,
    *,
    q: str = "",
    status: str = "",
    defect_type: str = "",
    since: date | None = None,
    until: date | None = None,
    **exactly: str | int,
) -> QuerySet[Report]:
    """Newest first. Each word of `q` must be in some field, or be the report's number."""
    reports = reports_of(user).filter(**{field: code for field, code in exactly.items() if code})
    if defect_type:
        reports = reports.filter(defect_type__in=names_of(defect_type))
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
    words = q.split()
    found = reports.filter(*map(_having, words))
    return found if any(map(NUMBER.fullmatch, words)) else newest_first(found)


def _having(word: str) -> Q:
    if NUMBER.fullmatch(word):
        return Q(pk=int(word[1:]))
    matches = [Q(**{f"{field}__icontains": word}) for field in SEARCHED]
    if authors := [*User.objects.filter(username__icontains=word).values_list("pk", flat=True)]:
        matches.append(Q(author__in=authors))
    if (asset := place_keys(Form(asset=word))[1]) and asset != word:
        matches.append(Q(asset_key=asset))
    return Q(*matches, _connector=Q.OR)

"""Workbooks as responses."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from assistant.models import Report
from assistant.reports.showing import workbook
from knowledge.store import current_pack

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(content: bytes, stem: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{stem}.xlsx")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, XLSX, headers=headers)


def exported(reports: QuerySet[Report]) -> HttpResponse:
    return download(workbook(current_pack(), reports), f"{_('报告')}-{timezone.localdate()}")

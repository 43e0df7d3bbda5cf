from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.listing.paging import page_of
from assistant.models import Report
from assistant.people import access
from assistant.reports import handling
from assistant.reports.search import OPEN, OVERDUE, search
from assistant.reports.showing import clauses_of
from assistant.vocabulary import defect_types, levels
from assistant.web.api.errors import STATUS, valid
from assistant.web.api.serializers import DecisionSerializer, RulingSerializer, SearchSerializer
from assistant.web.downloads import exported
from assistant.web.pages.site import LISTED
from knowledge.pack import Pack
from knowledge.store import current_pack


@login_required
def report_list(request: Any) -> HttpResponse:
    reports, problem = Report.objects.none(), None
    try:
        reports = search(request.user, **valid(SearchSerializer, request.GET))
        if "export" in request.GET:
            return exported(reports)
    except Refusal as refusal:
        problem = refusal
    pack = current_pack()
    context = {
        "page": page_of(reports, LISTED, request.GET.get("page")),
        "problem": problem,
        "pack": pack,
        "filters": list(_filters(pack, request.GET)),
    }
    return render(request, "assistant/reports/list.html", context, status=400 if problem else 200)


@login_required
def report_page(request: Any, id: int) -> HttpResponse:
    report, problem = get_object_or_404(access.reports_of(request.user), pk=id), None
    if request.method == "POST":
        try:
            _act(request, report)
            return redirect(report)
        except Refusal as refusal:
            problem = refusal
    pack = current_pack()
    context = {
        "report": report,
        "problem": problem,
        "pack": pack,
        "clauses": clauses_of(pack, report),
        "chosen": request.POST if problem and problem.code != "conflict" else {},
        "events": report.events.all(),
        "escalation": access.escalations_of(request.user).filter(sightings__report=report).first(),
        "levels": levels(pack)[report.kind],
        "defect_types": defect_types(pack),
        "actions": access.actions_of(request.user, report),
    }
    status = STATUS.get(problem.code, 400) if problem else 200
    return render(request, "assistant/reports/report.html", context, status=status)


def _act(request: Any, report: Report) -> None:
    action, sent = request.POST.get("action"), request.POST
    if action == access.CONFIRM:
        handling.confirm(request.user, report, **valid(RulingSerializer, sent))
    elif action in handling.AFTER:
        handling.advance(request.user, report, action, **valid(DecisionSerializer, sent))


def _filters(pack: Pack, chosen: QueryDict) -> Iterator[tuple[str, str, list[Any]]]:
    statuses = {OPEN: _("未关闭"), OVERDUE: _("已逾期")} | dict(Report.Status.choices)
    every_level = {code: name for scale in levels(pack).values() for code, name in scale.items()}
    for field, label, names in (
        ("status", _("状态"), statuses),
        ("level", _("等级"), every_level),
        ("defect_type", _("缺陷类型"), defect_types(pack)),
        ("kind", _("类别"), dict(Report.Kind.choices)),
    ):
        yield (
            field,
            label,
            [(code, name, code == chosen.get(field)) for code, name in names.items()],
        )

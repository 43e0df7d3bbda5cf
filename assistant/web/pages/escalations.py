from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from assistant import tasks
from assistant.errors import Refusal
from assistant.escalations import deciding, figures, showing
from assistant.escalations.raising import worst
from assistant.listing.paging import page_of, total_of
from assistant.models import Escalation, Report
from assistant.people import access
from assistant.reports.showing import recited
from assistant.vocabulary import defect_types, levels
from assistant.web.api.errors import STATUS, valid
from assistant.web.api.serializers import DecisionSerializer, RulingSerializer
from assistant.web.pages.site import LISTED
from knowledge.english.naming import named
from knowledge.store import current_pack

MOST_OVERDUE = 10


def for_supervisors(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    @login_required
    def checked(request: Any, **arguments: Any) -> HttpResponse:
        if not access.has_queue(request.user):
            raise PermissionDenied
        return view(request, **arguments)

    return checked


@for_supervisors
def queue(request: Any) -> HttpResponse:
    is_decided = "decided" in request.GET
    decided = access.escalations_of(request.user).exclude(status__in=Escalation.PENDING)
    listed = decided if is_decided else showing.queue_of(request.user)
    listed = listed.prefetch_related("team", "acknowledged_by", "sightings__inspector")
    overdue = showing.overdue_reports(request.user)
    context = {
        "pack": current_pack(),
        "is_decided": is_decided,
        "page": page_of(listed, LISTED, request.GET.get("page")),
        "overdue": overdue[:MOST_OVERDUE],
        "overdue_count": total_of(overdue),
        "waiting": {
            status: total_of(access.supervised_reports(request.user).filter(status=status))
            for status in (Report.Status.SUBMITTED.value, Report.Status.FIXED.value)
        },
    }
    return render(request, "assistant/escalations/queue.html", context)


@for_supervisors
def escalation_page(request: Any, id: int) -> HttpResponse:
    escalation, problem = get_object_or_404(access.escalations_of(request.user), pk=id), None
    if request.method == "POST":
        try:
            _act(request, escalation)
            return redirect(escalation)
        except Refusal as refusal:
            problem = refusal
    pack, lead = current_pack(), worst(escalation)
    steps = lead.finding.get("path", [])
    names = {node: named(pack, node) for step in steps for node in (step["from"], step["to"])}
    context = {
        "escalation": escalation,
        "problem": problem,
        # After a conflict the level shown must be the new one, not what was chosen before it.
        "chosen": request.POST if problem and problem.code != "conflict" else {},
        "pack": pack,
        "lead": lead,
        "sightings": escalation.sightings.select_related("inspector", "report"),
        "clauses": recited(pack, lead.knowledge_version, lead.finding.get("clauses", [])),
        "history": showing.asset_history(request.user, escalation),
        "events": escalation.events.filter(report=None),
        "is_own": access.is_own(request.user, escalation),
        "levels": levels(pack)[escalation.kind],
        "defect_types": defect_types(pack),
        "setup": {"levels": levels(pack), "path": steps, "names": names},
    }
    status = STATUS.get(problem.code, 400) if problem else 200
    return render(request, "assistant/escalations/escalation.html", context, status=status)


def _act(request: Any, escalation: Escalation) -> None:
    user, sent = request.user, request.POST
    match sent.get("action"):
        case "acknowledge":
            deciding.acknowledge(user, escalation)
        case "confirm":
            deciding.confirm(user, escalation, **valid(RulingSerializer, sent))
        case "ask":
            deciding.ask(user, escalation, **valid(DecisionSerializer, sent))
        case "dismiss":
            deciding.dismiss(user, escalation, **valid(DecisionSerializer, sent))


@for_supervisors
def dashboard(request: Any) -> HttpResponse:
    pack = current_pack()
    counted, is_due = figures.latest(pack, request.user)
    if is_due:
        tasks.dispatch(tasks.count_figures, request.user.pk)
    context = {"pack": pack, "counted": counted, **figures.dashboard(pack, request.user, counted)}
    return render(request, "assistant/escalations/dashboard.html", context)

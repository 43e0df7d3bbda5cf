"""The labelling queue."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from knowledge.english.naming import named
from knowledge.errors import Refused
from knowledge.store import current_pack
from training.admin.base import page
from training.labelling import deciding, labels, ordering
from training.models import Example, LabelSet, Proposal

LISTED = 25


def queue(request: HttpRequest, key: str) -> HttpResponse:
    label_set, pack = get_object_or_404(LabelSet, key=key), current_pack()
    ordering.ask(label_set, ordering.STALE_AFTER)
    waiting, reason = deciding.waiting(label_set), request.GET.get("reason", "")
    counts = dict(waiting.order_by().values_list("reason").annotate(Count("id")))
    if reason in counts:
        waiting = waiting.filter(reason=reason)
    proposals = Proposal.objects.filter(status=Proposal.Status.WAITING).select_related("user")
    listed = Paginator(waiting.prefetch_related(Prefetch("proposals", proposals)), LISTED)
    return page(
        request,
        "queue",
        _("待审队列：%(name)s") % {"name": label_set},
        set=label_set,
        examples=listed.get_page(request.GET.get("page")),
        labels=[(name, named(pack, name)) for name in labels.in_use(key)],
        reason=reason if reason in counts else "",
        reasons=[(own, own.label, counts[own]) for own in Example.Reason if own in counts],
        total=sum(counts.values()),
    )


@require_POST
def decide(request: Any, key: str) -> HttpResponse:
    """One example: `label` approves it, and `discard` sets it aside."""
    chosen = request.POST.get("id", "")
    example = get_object_or_404(Example, label_set=key, pk=chosen if chosen.isdecimal() else 0)
    try:
        if request.POST.get("discard"):
            deciding.discard(Example.objects.filter(pk=example.pk), request.user)
        else:
            label, seen = (request.POST.get(name, "") for name in ("label", "seen"))
            deciding.approve(example, label, request.user, seen)
    except Refused as refusal:
        return JsonResponse({"error": {"code": refusal.code, "message": str(refusal)}}, status=409)
    return JsonResponse({})


def order(request: HttpRequest, key: str) -> HttpResponse:
    """A POST starts the ordering, and a GET says how far it is."""
    label_set = get_object_or_404(LabelSet, key=key)
    if request.method != "POST":
        return JsonResponse({"percent": label_set.ordering})
    ordering.ask(label_set)
    return redirect("admin:training_queue", key)

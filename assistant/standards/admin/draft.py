"""The draft: what it changes, what that would do to past answers, and publishing it."""

from typing import Any

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from assistant.standards.admin.base import asked, chosen, page, paged, sides
from assistant.standards.admin.criteria import flaw_shown
from assistant.standards.models import Preview, Shift
from assistant.standards.previews import replaying
from assistant.standards.showing import outcome_in_words
from knowledge.conditions import PackError
from knowledge.editing import drafts, publishing
from knowledge.editing.coverage import all_flaws
from knowledge.editing.entries import differences
from knowledge.models import Change
from knowledge.store import current_pack

MOST_FLAWS = 10
LONGEST_NOTE = 500


def draft(request: Any) -> HttpResponse:
    if request.method == "POST":
        return _act(request)
    signature, in_force, listed = (
        drafts.signature(),
        current_pack(),
        paged(request, drafts.approved()),
    )
    pack, fault, flaws = in_force, "", []
    try:
        pack = drafts.pack()
    except PackError as error:
        fault = str(error)
    if pack is not in_force:
        known = {flaw.key for flaw in all_flaws(in_force)}
        flaws = [flaw for flaw in all_flaws(pack) if flaw.key not in known]
    standards = drafts.approved().filter(origin=Change.Origin.IMPORT).values("standard")
    return page(
        request,
        "draft",
        _("草稿"),
        listed=listed,
        items=sides(pack, listed),
        signature=signature,
        fault=fault,
        flaws=[flaw_shown(pack, flaw) for flaw in flaws[:MOST_FLAWS]],
        new_flaws=len(flaws),
        left_out=drafts.waiting().filter(standard__in=standards).count(),
        **_progress(signature),
    )


def preview(request: Any) -> HttpResponse:
    if request.method == "POST":
        drafts.pack()  # a broken draft is refused here, and not in the background
        replaying.start(replaying.queue("thorough" in request.POST))
        return redirect("admin:standards_preview")
    pack, state = current_pack(), _progress(drafts.signature())
    listed = paged(request, Shift.objects.filter(preview=state["preview"]))
    items = [
        (shift, outcome_in_words(pack, shift.before), outcome_in_words(pack, shift.after))
        for shift in listed
    ]
    return page(request, "preview", _("对以往回答的影响"), listed=listed, items=items, **state)


def whole_pack(request: Any, id: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=id, section="")
    listed = paged(request, differences(change.before, change.after))
    items = sides(current_pack(), listed)
    return page(request, "differences", change.source, listed=listed, items=items)


def _act(request: Any) -> HttpResponse:
    user = request.user.username
    if "publish" in request.POST:
        note, seen = asked(request, "note")[:LONGEST_NOTE], asked(request, "publish") or "none"
        if version := publishing.publish(user, note, seen=seen):
            messages.success(request, _("%(name)s 已生效。") % {"name": version.name})
            return redirect("admin:knowledge_knowledgeversion_change", version.pk)
        messages.warning(request, _("草稿是空的，也许别人刚刚发布了它。"))
    else:
        every = drafts.approved().only("id")
        changes = every if "take_back_all" in request.POST else chosen(request, every, "take_back")
        count = drafts.take_back(changes, user)
        messages.success(request, _("已从草稿中撤回 %(count)s 条。") % {"count": count})
    return redirect("admin:standards_draft")


def _progress(signature: str) -> dict[str, Any]:
    """A preview of an earlier draft says nothing of this one."""
    latest = Preview.objects.filter(draft=signature).last()
    tally = Shift.objects.filter(preview=latest).order_by().values_list("way")
    counts = dict(tally.annotate(Sum("times")))
    return {"preview": latest, "ways": [(way.label, counts.get(way, 0)) for way in Shift.Way]}

"""What waits for approval, each beside its source."""

from typing import Any

from django.contrib import messages
from django.db.models import Case, Q, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from assistant.standards.admin.base import address_of, asked, chosen, page, paged, sides
from assistant.standards.admin.forms import RowForm
from knowledge.editing import criteria, drafts
from knowledge.models import Change
from knowledge.pack import TABLES
from knowledge.store import current_pack

IS_CLEAN = Q(flags=[])


def review(request: Any) -> HttpResponse:
    standard, waiting = asked(request, "standard"), drafts.waiting()
    names = waiting.exclude(standard="").order_by("standard").values_list("standard", flat=True)
    if standard:
        waiting = waiting.filter(standard=standard)
    if request.method == "POST":
        _decide(request, waiting)
        return redirect(request.get_full_path())
    listed = paged(request, waiting.order_by(Case(When(IS_CLEAN, then=1), default=0), "id"))
    return page(
        request,
        "review",
        _("待批准"),
        listed=listed,
        items=sides(current_pack(), listed),
        standard=standard,
        standards=names.distinct(),
        clean=waiting.filter(IS_CLEAN, origin=Change.Origin.IMPORT).count(),
    )


def correct(request: Any, id: int) -> HttpResponse:
    from knowledge.editing.standards import deciding  # its readers load slowly

    rows = drafts.waiting().filter(section__in=TABLES).exclude(after_json="null")
    change = get_object_or_404(rows, pk=id)
    form = RowForm(change.section, change.after, request.POST or None)
    user = request.user.username
    if form.saved(lambda row: deciding.ask_beside(criteria.correct(change, row, user), user)):
        messages.success(request, _("已存入草稿，发布后生效。"))
        return redirect(address_of("review", standard=change.standard))
    (item,) = sides(current_pack(), [change])
    return page(request, "row", _("改正后批准"), form=form, item=item)


def _decide(request: Any, waiting: Any) -> None:
    from knowledge.editing.standards import deciding  # its readers load slowly

    user = request.user.username
    names = set(waiting.filter(origin=Change.Origin.IMPORT).values_list("standard", flat=True))
    if "discard" in request.POST:
        deciding.discard(asked(request, "standard"), user)
        messages.success(request, _("这次导入里还没批准的行都已放弃。"))
    elif "reject" in request.POST:
        count = deciding.reject(chosen(request, waiting, "reject"), user)
        messages.success(request, _("已拒绝 %(count)s 条。") % {"count": count})
    elif "accept_clean" in request.POST:
        count = sum(len(deciding.accept_clean(name, user)) for name in sorted(names))
        messages.success(request, _("%(count)s 条已进入草稿，发布后生效。") % {"count": count})
    else:
        changes = chosen(request, waiting, "approve")
        count = len(deciding.approve(changes, user))
        messages.success(request, _("%(count)s 条已进入草稿，发布后生效。") % {"count": count})
        if count < len(changes):
            messages.warning(request, _("其余的刚被别人改过，请再看一遍。"))

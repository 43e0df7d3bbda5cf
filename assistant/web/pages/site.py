"""The chat, which is a shell whose messages come over the socket, and the pages around it."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from assistant.errors import MOST_CHARACTERS, Refusal, too_many_logins
from assistant.listing.paging import page_of
from assistant.models import Message, Report
from assistant.operations import health
from assistant.people.access import may_open
from assistant.replies import notices
from assistant.reports import photos
from assistant.vocabulary import defect_types, levels
from knowledge.store import current_pack
from training.models import Run, Task
from training.versions import newest_run

LISTED = 30


@login_required
def home(request: Any) -> HttpResponse:
    in_chat = Message.objects.filter(conversation=OuterRef("pk"), in_chat=True)
    latest = request.user.conversations.filter(Exists(in_chat)).order_by("-updated_at").first()
    return redirect("chat", latest.pk if latest else uuid4())


@login_required
def new_chat(request: HttpRequest) -> HttpResponse:
    return redirect("chat", uuid4())


@login_required
def chat(request: Any, conversation: UUID) -> HttpResponse:
    if not may_open(request.user, conversation):
        raise Http404
    pack = current_pack()
    setup = {
        "conversation": conversation,
        "user": request.user.pk,
        "mostCharacters": MOST_CHARACTERS,
        "mostPhotos": photos.MOST_PHOTOS,
        "mostPhotoBytes": photos.MOST_BYTES,
        "levels": levels(pack),
        "defectTypes": defect_types(pack),
        "kinds": dict(Report.Kind.choices),
        "statuses": dict(Report.Status.choices),
        "statusUrl": reverse("site-status"),
        "draftsUrl": reverse("drafts", args=[conversation]),
        "escalationsUrl": reverse("api-escalation-list"),
        "reportsUrl": reverse("api-report-list"),
    }
    return render(request, "assistant/chat.html", {"setup": setup})


@login_required
def history(request: Any) -> HttpResponse:
    conversations = request.user.conversations.order_by("-updated_at")
    page = page_of(conversations, LISTED, request.GET.get("page"))
    return render(request, "assistant/history.html", {"page": page})


@login_required
def status(request: HttpRequest) -> HttpResponse:
    models = [
        {"task": task, "run": newest_run(task), "served": newest_run(task, status=Run.Status.DONE)}
        for task in Task
    ]
    context = {"pack": current_pack(), "models": models, "notices": notices.current()}
    return render(request, "assistant/status.html", context | {"health": health.survey()})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(
        request, Refusal("bad_request", _("请求无法处理：地址或格式有误，或者文件太多。")), 400
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_found", _("没有这个页面。")), 404)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("permission_denied", _("你没有权限查看这个页面。")), 403)


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, Refusal("server_error", _("服务器出错，请稍后再试。")), 500)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    return refuse(request, too_many_logins(), 429)


def refuse(request: HttpRequest, refusal: Refusal, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.body, status=status)
    return render(None, "assistant/refused.html", {"message": refusal}, status=status)

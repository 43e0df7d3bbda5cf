"""Limits on the bodies of requests. Django would spool any amount to disk before a view saw it."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.security import rates
from assistant.web.pages.site import refuse

MOST_UPLOAD_BYTES = 200 * 2**20  # in one request; each kind of file has a lower limit of its own
FILES = "multipart/form-data"
CUT_AT = "cut_at"

Application = Callable[[Any, Any, Any], Awaitable[None]]


def bounded(application: Application) -> Application:
    """Ends a body at its limit, or at once if it is declared longer. `Limits` then refuses it."""

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        has_files = headers.get(b"content-type", b"").lower().startswith(FILES.encode())
        most = MOST_UPLOAD_BYTES if has_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared, received = int(headers.get(b"content-length", 0)), 0

        async def up_to_the_limit() -> dict[str, Any]:
            nonlocal received
            while CUT_AT in scope:  # Django now only listens for the client leaving
                if (event := await receive())["type"] != "http.request":
                    return event
            if declared <= most:
                event = await receive()
                received += len(event.get("body", b""))
                if received <= most:
                    return event
            scope[CUT_AT] = most
            return {"type": "http.request"}

        await application(scope, up_to_the_limit, send)

    return serve


class Limits(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if most := getattr(request, "scope", {}).get(CUT_AT):
            message = _("请求过大：最多 %(most)s MB。") % {"most": f"{most / 2**20:g}"}
            return refuse(request, Refusal("too_large", message), 413)
        if request.content_type == FILES and request.FILES:
            try:
                rates.count_upload(_sender(request))
            except Refusal as refusal:
                return refuse(request, refusal, 429)
        return None


def _sender(request: HttpRequest) -> str:
    """A token is not looked up until the view, but it is one user's."""
    if request.user.is_authenticated:
        return str(request.user.pk)
    return hashlib.sha256(request.headers.get("Authorization", "").encode()).hexdigest()

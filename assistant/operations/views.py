"""What a load balancer and Prometheus ask."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from assistant.errors import Refusal
from assistant.operations import health


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """The database is all that a reply needs, so no other loss takes a host out of service."""
    if health.database_answers():
        return JsonResponse({"status": "ok"})
    return JsonResponse(Refusal("unavailable", _("数据库没有响应。")).body, status=503)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from assistant.operations.metrics import Site

    token, sent = settings.XUNJIAN_METRICS_TOKEN, request.headers.get("Authorization", "")
    if (token and constant_time_compare(sent, f"Bearer {token}")) or request.user.is_staff:
        return HttpResponse(generate_latest(Site()), CONTENT_TYPE_PLAIN_0_0_4)
    refusal = Refusal("not_authenticated", _("需要管理员登录，或 XUNJIAN_METRICS_TOKEN。"))
    return JsonResponse(refusal.body, status=401, headers={"WWW-Authenticate": "Bearer"})

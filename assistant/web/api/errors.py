"""REST errors in the shape that every interface uses."""

from typing import Any, is_typeddict

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework.exceptions import APIException, NotFound, ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import exception_handler

from assistant.errors import Error, Refusal, broken_json, too_many_logins

STATUS = {
    "permission_denied": 403,
    "not_found": 404,
    "client_id_reused": 409,
    "conflict": 409,
    "too_large": 413,
    "locked_out": 429,
    "rate_limited": 429,
}


def responses(**shapes: Any) -> dict[Any, Any]:
    """For the schema: `on_200=Shape`, where it is a serializer or a typed dictionary."""
    named = {int(name.removeprefix("on_")): shape for name, shape in shapes.items()}
    return {
        status: resolve_type_hint(shape) if is_typeddict(shape) else shape
        for status, shape in (named | {"4XX": Error}).items()
    }


def valid(shape: type[Serializer], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    if not serializer.is_valid():
        raise Refusal("invalid", _message(ValidationError(serializer.errors)))
    return serializer.validated_data


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ParseError | RecursionError):
        error = broken_json()
    elif isinstance(error, RequestDataTooBig):
        error = Refusal("too_large", _("请求过大。"))
    elif getattr(context["request"], "axes_locked_out", False):
        error = too_many_logins()  # axes marks DRF's request, which its middleware never sees
    elif isinstance(error, Http404):
        error = NotFound()
    if isinstance(error, Refusal):
        return Response(error.body, STATUS.get(error.code, 400))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, APIException):
        response.data = Refusal(error.default_code, _message(error)).body
    return response


def _message(error: APIException) -> str:
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        return " ".join(
            f"{field}: {''.join(map(str, said))}" for field, said in error.detail.items()
        )
    return str(error.detail)

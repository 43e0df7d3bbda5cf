from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

MOST_DIGITS = 18


def page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"extraction/{template}.html", context)


def ids(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isdecimal() and len(value) <= MOST_DIGITS]

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin


class OpenAdmin(ModelAdmin):
    """Whoever may use the admin site may use this."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    has_module_permission = has_add_permission = has_view_permission
    has_change_permission = has_delete_permission = has_view_permission


class ReadOnlyAdmin(OpenAdmin):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


def route(pattern: str, view: Callable[..., HttpResponse]) -> URLPattern:
    """An admin-only URL, named `admin:training_<view>`."""
    return path(pattern, admin.site.admin_view(view), name=f"training_{view.__name__}")


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"training/{template}.html", context)

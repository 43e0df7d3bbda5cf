"""The admin's screens. Both models are registered only for their place in its menu."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.module_loading import import_string
from unfold.admin import ModelAdmin

from knowledge.extraction.models import Document, Triple


def _when_asked(name: str) -> Callable[..., HttpResponse]:
    """Every command imports the admin, and should not wait for what the views import."""
    return lambda request, **given: import_string(f"{__name__}.{name}")(request, **given)


class Screens(ModelAdmin):
    screens: tuple[tuple[str, str, str], ...]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            path(pattern, self.admin_site.admin_view(_when_asked(view)), name=f"extraction_{name}")
            for pattern, view, name in self.screens
        ]


@admin.register(Document)
class DocumentAdmin(Screens):
    screens = (
        ("", "reports.listing", "document_changelist"),
        ("act/", "reports.act", "act"),
        ("progress/", "reports.progress", "progress"),
    )


@admin.register(Triple)
class TripleAdmin(Screens):
    screens = (
        ("", "review.listing", "triple_changelist"),
        ("sentence/<int:id>/", "review.sentence", "sentence"),
        ("sentence/<int:id>/correct/", "review.correct", "correct"),
    )

"""The screens for editing the standards."""

from django.contrib import admin
from django.urls import URLPattern

from assistant.standards.admin import criteria, draft, overview, records, review, terms
from assistant.standards.admin.base import route
from knowledge.models import Standard
from training.admin import ReadOnlyAdmin

__all__ = ["records"]


@admin.register(Standard)
class StandardAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            route("", overview.overview, "knowledge_standard_changelist"),
            route("withdraw/", overview.withdraw),
            route("review/", review.review),
            route("review/<int:id>/", review.correct),
            route("criteria/", criteria.rows),
            route("criteria/<slug:table>/", criteria.row),
            route("bands/", criteria.bands),
            route("terms/", terms.terms),
            route("draft/", draft.draft),
            route("draft/preview/", draft.preview),
            route("draft/<int:id>/", draft.whole_pack),
        ]

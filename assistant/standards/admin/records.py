"""Versions and the log of changes."""

import io
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from assistant.standards.admin.base import page, paged, refusals_shown, sides
from knowledge import store
from knowledge.editing import publishing
from knowledge.editing.entries import differences
from knowledge.models import Change, KnowledgeVersion
from training.admin import ReadOnlyAdmin


@admin.register(KnowledgeVersion)
class VersionAdmin(ReadOnlyAdmin):
    list_display = ("name", "loaded_at", "cause", "author", "note")
    search_fields = ("name", "note")

    def get_queryset(self, request: HttpRequest) -> QuerySet[KnowledgeVersion]:
        return KnowledgeVersion.objects.defer("content", "removed")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.export)
        return [path("<int:number>/export/", view, name="standards_export"), *super().get_urls()]

    def change_view(self, request: Any, object_id: str, *args: Any, **options: Any) -> Any:
        version = self.get_object(request, object_id)
        if not version:
            return redirect("admin:knowledge_knowledgeversion_changelist")
        if request.method == "POST":
            with refusals_shown(request):
                version = publishing.put_back(version, request.user.username)
                messages.success(request, _("%(name)s 已生效。") % {"name": version.name})
            return redirect("admin:knowledge_knowledgeversion_change", version.pk)
        earlier = self.get_object(request, str(version.number - 1))
        contents = [store.content_at(each.name) for each in (earlier or version, version)]
        listed = paged(request, differences(*contents))
        return page(
            request,
            "version",
            version.name,
            version=version,
            in_force=version.name == store.current_name(),
            listed=listed,
            items=sides(store.current_pack(), listed),
        )

    def export(self, request: HttpRequest, number: int) -> FileResponse:
        from knowledge.editing.exchange.files import zipped  # the file readers load slowly
        from knowledge.editing.exchange.packs import export_pack

        name = get_object_or_404(self.get_queryset(request), pk=number).name
        archive = io.BytesIO(zipped(export_pack(name)))
        return FileResponse(archive, as_attachment=True, filename=f"xunjian-pack-{name}.zip")


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = ("entry", "created_at", "origin", "status", "author", "reviewer", "published_in")
    list_filter = ("status", "origin", "standard")
    search_fields = ("address_json", "author", "reviewer", "source")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        heavy = ("before_json", "after_json", "version__content", "version__removed")
        return Change.objects.select_related("version").defer(*heavy)

    def change_view(self, request: Any, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        change = self.get_object(request, object_id)
        if not change:
            return redirect("admin:knowledge_change_changelist")
        items = sides(store.current_pack(), [change])
        return page(request, "differences", self.entry(change), items=items)

    @admin.display(description=_("条目"))
    def entry(self, change: Change) -> str:
        return Truncator(" / ".join(change.address[1:]) or str(change) or change.source).chars(60)

    @admin.display(description=_("知识版本"))
    def published_in(self, change: Change) -> str:
        return change.version.name if change.version else "-"

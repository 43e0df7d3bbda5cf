"""Reviewing the links that the embeddings propose."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from assistant.explorer.showing import label
from knowledge import background
from knowledge.graph.models import Link, LinkSearch
from knowledge.graph.shapes import Kind, Node, Relation
from knowledge.store import current_pack
from training.admin.base import ReadOnlyAdmin

SILENCE = timedelta(minutes=5)  # after which a search is taken to have died


@admin.register(Link)
class LinkAdmin(ReadOnlyAdmin):
    list_display = ("start", "how", "end", "likelihood", "status", "reviewer")
    list_display_links = None
    list_filter = ("status",)
    list_select_related = ("reviewer",)
    search_fields = ("source", "target")
    ordering = ("-status", "-score", "id")  # those that wait come first
    actions = ("accept", "reject")
    list_before_template = "explorer/links.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(search))
        return [path("search/", view, name="graph_link_search"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        running = _running().first()
        is_lost = not running and LinkSearch.objects.exists()
        response = super().changelist_view(request, {"running": running, "is_lost": is_lost})
        if running:
            response["Refresh"] = "2"
        return response

    @admin.display(description=pgettext_lazy("link", "起点"), ordering="source")
    def start(self, link: Link) -> str:
        return _in_the_explorer(Node(link.source_kind, link.source))

    @admin.display(description=pgettext_lazy("link", "关系"), ordering="relation")
    def how(self, link: Link) -> str:
        return str(Relation(link.relation).label)

    @admin.display(description=pgettext_lazy("link", "终点"), ordering="target")
    def end(self, link: Link) -> str:
        return _in_the_explorer(Node(link.target_kind, link.target))

    @admin.display(description=pgettext_lazy("link", "得分"), ordering="score")
    def likelihood(self, link: Link) -> str:
        return f"{link.score:.2f}"

    @admin.action(description=_("采纳：加入图谱"))
    def accept(self, request: HttpRequest, links: QuerySet[Link]) -> None:
        self._decide(request, links, Link.Status.ACCEPTED)

    @admin.action(description=_("驳回：不再提出"))
    def reject(self, request: HttpRequest, links: QuerySet[Link]) -> None:
        self._decide(request, links, Link.Status.REJECTED)

    def _decide(self, request: Any, links: QuerySet[Link], status: str) -> None:
        count = links.update(status=status, reviewer=request.user, reviewed_at=timezone.now())
        self.message_user(request, _("已处理 %(count)s 条关系。") % {"count": count})


def search(request: HttpRequest) -> HttpResponse:
    if not _running().exists():
        LinkSearch(pk=1).save()
        background.start("propose_links", "--background")
    return redirect("admin:graph_link_changelist")


def _running() -> QuerySet[LinkSearch]:
    return LinkSearch.objects.filter(updated_at__gt=timezone.now() - SILENCE)


def _in_the_explorer(node: Node) -> str:
    url = f"{reverse('graph')}?{urlencode({'node': node.key})}"
    name, kind = label(current_pack(), node), Kind(node.kind).label
    return format_html('<a class="text-primary-600" href="{}">{}</a> · {}', url, name, kind)

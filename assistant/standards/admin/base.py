from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from assistant.standards.showing import shown
from knowledge.conditions import PackError
from knowledge.editing import drafts
from knowledge.editing.entries import Edit, is_row
from knowledge.files.errors import TableError
from knowledge.models import Change
from knowledge.pack import Pack
from knowledge.store import current_pack

PAGE = 50


def route(pattern: str, view: Callable[..., HttpResponse], name: str = "") -> URLPattern:
    """An admin-only URL, named `admin:standards_<view>`. A broken draft leads to its page."""

    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with refusals_shown(request):
            return view(request, **arguments)
        is_post = request.method == "POST"
        return redirect(request.get_full_path() if is_post else "admin:standards_draft")

    return path(pattern, admin.site.admin_view(guarded), name=name or f"standards_{view.__name__}")


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (PackError, TableError) as error:
        messages.error(request, str(error))


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    tabs = [
        ("knowledge_standard_changelist", pgettext("plural", "标准"), 0),
        ("standards_rows", _("判据"), 0),
        ("standards_terms", _("别名"), 0),
        ("standards_bands", _("空档与重叠"), 0),
        ("standards_review", _("待批准"), drafts.waiting().count()),
        ("standards_draft", _("草稿"), drafts.approved().count()),
        ("knowledge_knowledgeversion_changelist", pgettext("plural", "知识版本"), 0),
        ("knowledge_change_changelist", _("修改记录"), 0),
    ]
    context["tabs"] = [(reverse(f"admin:{name}"), *rest) for name, *rest in tabs]
    context |= admin.site.each_context(request) | {"title": title, "pack": current_pack()}
    return TemplateResponse(request, f"standards/{template}.html", context)


def paged(request: HttpRequest, items: Any) -> Page:
    return Paginator(items, PAGE).get_page(request.GET.get("page"))


def address_of(view: str, *args: object, **query: str) -> str:
    return f"{reverse(f'admin:standards_{view}', args=args)}?{urlencode(query)}".rstrip("?")


def asked(request: HttpRequest, name: str) -> str:
    """A query's or a form's text, as a database can take it."""
    return (request.POST.get(name) or request.GET.get(name, "")).replace("\0", "").strip()


def chosen(request: HttpRequest, changes: Any, button: str) -> list[Change]:
    """The one whose button was pressed or, for the button above the list, those ticked."""
    ids = set(filter(None, request.POST.getlist(button))) or set(request.POST.getlist("ticked"))
    return list(changes.filter(pk__in=[n for n in ids if n.isdecimal() and len(n) < 18]))


def sides(pack: Pack, changes: Iterable[Change | Edit]) -> list[dict[str, Any]]:
    return [
        {
            "change": change,
            "before": shown(pack, change.address, change.before),
            "after": shown(pack, change.address, change.after),
            "id": change.address[1] if is_row(change.address) else "",
            "flags": [_(flag) for flag in getattr(change, "flags", ())],
        }
        for change in changes
    ]

"""The page for searching the standards."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from assistant.web.api.clauses import found
from knowledge.clauses.search import MOST_CHARACTERS, standards
from knowledge.store import current_pack


@login_required
def search_page(request: HttpRequest) -> HttpResponse:
    pack, asked = current_pack(), request.GET
    page, clauses = found(pack, asked.get("q", ""), asked.get("standard", ""), asked.get("page"))
    context = {"pack": pack, "page": page, "clauses": clauses, "standards": standards(pack)}
    return render(request, "assistant/search.html", context | {"most": MOST_CHARACTERS})

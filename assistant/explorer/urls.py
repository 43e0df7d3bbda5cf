from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import include, path
from rest_framework.routers import SimpleRouter

from assistant.explorer.api import Graph
from assistant.explorer.showing import show_node
from knowledge.graph.shapes import Kind, Node
from knowledge.store import current_pack

API = "api/v1/"


@login_required
def explorer(request: Any) -> HttpResponse:
    pack = current_pack()
    standards = dict.fromkeys(row.standard for row in pack.criteria.values())
    starts = [show_node(pack, Node(Kind.STANDARD, name)) for name in standards]
    setup = {"api": f"/{API}graph/", "starts": starts}
    return render(request, "explorer/explorer.html", {"setup": setup})


router = SimpleRouter()
router.register("graph", Graph, "api-graph")

urlpatterns = [path("graph/", explorer, name="graph"), path(API, include(router.urls))]

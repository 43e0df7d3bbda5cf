"""Searching the standards."""

from typing import Any, TypedDict

from django.core.paginator import Page, Paginator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from assistant.replies import findings, offers
from assistant.replies.shape import Clause
from assistant.web.api.errors import responses, valid
from knowledge.clauses.search import MOST_CHARACTERS, search
from knowledge.pack import Criterion, Pack
from knowledge.store import current_pack

LISTED = 20


class Found(TypedDict):
    count: int
    pages: int
    results: list[Clause]
    knowledge_version: str


class Query(serializers.Serializer):
    q = serializers.CharField(
        max_length=MOST_CHARACTERS,
        default="",
        allow_blank=True,
        help_text="Words, an id or a number.",
    )
    standard = serializers.CharField(default="", allow_blank=True, help_text="Only this one's.")
    page = serializers.IntegerField(min_value=1, default=1)


class Clauses(APIView):
    @extend_schema(parameters=[Query], responses=responses(on_200=Found))
    def get(self, request: Any) -> Response:
        """The clauses and criteria in force that match, the best first. A clause has no level."""
        asked, pack = valid(Query, request.query_params), current_pack()
        page, cited = found(pack, asked["q"], asked["standard"], asked["page"])
        return Response(
            Found(
                count=page.paginator.count,
                pages=page.paginator.num_pages,
                results=cited if page.number == asked["page"] else [],
                knowledge_version=pack.version,
            )
        )


def found(pack: Pack, query: str, standard: str, number: Any) -> tuple[Page, list[Clause]]:
    page = Paginator(search(pack, query, standard), LISTED).get_page(number)
    return page, [
        findings.cite(pack, row) if isinstance(row, Criterion) else offers.cite(row) for row in page
    ]

"""Reports, their photos, and the drafts that a conversation fills in."""

from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from assistant.errors import checked_client_id
from assistant.listing.paging import NearPaginator
from assistant.models import Photo, Report
from assistant.people.access import reports_of
from assistant.reports import filing, handling, photos, related
from assistant.reports.checking import check
from assistant.reports.drafts import Draft, drafts_of, source_of
from assistant.reports.form import Form, Source
from assistant.reports.search import search
from assistant.web.api import serializers as shapes
from assistant.web.api.errors import responses, valid
from assistant.web.downloads import XLSX, exported
from knowledge.english.naming import named
from knowledge.pack import Pack
from knowledge.store import current_pack

ONE_REPORT = responses(on_200=shapes.ReportSerializer)


class Pages(PageNumberPagination):
    page_size = 50
    last_page_strings = ()

    def paginate_queryset(self, queryset: Any, request: Any, view: Any = None) -> Any:
        number = request.query_params.get(self.page_query_param, 1)
        self.django_paginator_class = partial(NearPaginator, number=number)  # type: ignore[assignment]
        return super().paginate_queryset(queryset, request, view)

    def get_paginated_response(self, data: Any) -> Response:
        response = super().get_paginated_response(data)
        response.data["count_is_exact"] = self.page.paginator.is_exact  # type: ignore[union-attr]
        return response

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        paged = super().get_paginated_response_schema(schema)
        paged["properties"]["count_is_exact"] = {"type": "boolean"}
        return paged


class Reports(GenericViewSet):
    serializer_class = shapes.ReportSerializer
    pagination_class = Pages
    lookup_value_regex = "[0-9]{1,18}"
    queryset = Report.objects.none()  # tells the schema the model

    def get_queryset(self) -> QuerySet[Report]:
        return _in_full(reports_of(self.request.user))  # type: ignore[arg-type]

    def get_serializer_context(self) -> dict[str, Any]:
        return {"user": self.request.user, "pack": current_pack()}

    @extend_schema(parameters=[shapes.SearchSerializer])
    def list(self, request: Any) -> Response:
        """The reports that the caller may see, newest first."""
        found = search(request.user, **valid(shapes.SearchSerializer, request.query_params))
        page = self.paginate_queryset(_in_full(found))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses=ONE_REPORT)
    def retrieve(self, request: Any, pk: str) -> Response:
        """One report, with its history and what the caller may do to it."""
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(
        request=shapes.SubmissionSerializer,
        responses=ONE_REPORT | responses(on_201=shapes.ReportSerializer),
    )
    def create(self, request: Any) -> Response:
        """File a report (201). With a known `client_id`, return it or amend it (200)."""
        sent = valid(shapes.SubmissionSerializer, request.data)
        client_id = checked_client_id(sent["client_id"] or uuid4().hex)
        form, source = _form(request, sent)
        report, is_new = filing.submit(request.user, client_id, form, source, sent["revision"])
        return Response(self.get_serializer(report).data, 201 if is_new else 200)

    @extend_schema(
        request=shapes.CheckRequestSerializer, responses=responses(on_200=shapes.CheckedSerializer)
    )
    @action(["post"], detail=False)
    def check(self, request: Any) -> Response:
        """What the standard says of a form, and what in it does not fit. Files nothing."""
        sent = valid(shapes.CheckRequestSerializer, request.data)
        checked = _checked(request, *_form(request, sent), sent["client_id"])
        return Response(shapes.CheckedSerializer(checked).data)

    @extend_schema(
        parameters=[shapes.SearchSerializer],
        responses={(200, XLSX): OpenApiTypes.BINARY, **responses()},
    )
    @action(["get"], detail=False)
    def export(self, request: Any) -> HttpResponse:
        """The same search as the list, as an Excel workbook."""
        sent = valid(shapes.SearchSerializer, request.query_params)
        return exported(search(request.user, **sent))

    @extend_schema(request=shapes.RulingSerializer, responses=ONE_REPORT)
    @action(["post"], detail=True)
    def confirm(self, request: Any, pk: str) -> Response:
        """For a supervisor, and never on their own report. Another level or type needs a note."""
        report = self.get_object()
        handling.confirm(request.user, report, **valid(shapes.RulingSerializer, request.data))
        return self.retrieve(request, pk)

    @extend_schema("reports_advance", request=shapes.DecisionSerializer, responses=ONE_REPORT)
    @action(["post"], detail=True, url_path="(?P<step>fix|reopen|close)")
    def advance(self, request: Any, pk: str, step: str) -> Response:
        """`fix` is for the team; `reopen`, which rejects a fix, and `close` for a supervisor."""
        report = self.get_object()
        sent = valid(shapes.DecisionSerializer, request.data)
        handling.advance(request.user, report, step, **sent)
        return self.retrieve(request, pk)

    @extend_schema(
        request=shapes.PhotoUploadSerializer, responses=responses(on_201=shapes.PhotoSerializer)
    )
    @action(["post"], detail=True, parser_classes=[MultiPartParser])
    def photos(self, request: Any, pk: str) -> Response:
        """Add a photo to the caller's own report. The same file again adds nothing."""
        report = self.get_object()
        upload = valid(shapes.PhotoUploadSerializer, request.data)["photo"]
        photo = photos.attach(request.user, report, upload)
        return Response(shapes.PhotoSerializer(photo).data, 201)


class ReportPhoto(APIView):
    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY, **responses()})
    def get(self, request: Any, id: int, photo: int) -> HttpResponse:
        """For those who may see the report."""
        with _photo(request, id, photo).file.open("rb") as file:
            return HttpResponse(file.read(), "image/jpeg", headers={"Cache-Control": "no-store"})

    @extend_schema(responses={204: None, **responses()})
    def delete(self, request: Any, id: int, photo: int) -> Response:
        """For the author, until the report is confirmed."""
        photos.remove(request.user, _photo(request, id, photo))
        return Response(status=204)


class Drafts(APIView):
    @extend_schema(
        parameters=[shapes.TopicSerializer],
        responses=responses(on_200=shapes.DraftSerializer(many=True)),
    )
    def get(self, request: Any, id: UUID) -> Response:
        """A filled-in form for each finding of a conversation, with the reports related to it."""
        topic = valid(shapes.TopicSerializer, request.query_params)["topic"]
        pack = current_pack()
        drafts = [_draft(request, pack, draft) for draft in drafts_of(request.user, id, topic)]
        context = {"user": request.user, "pack": pack}
        return Response(shapes.DraftSerializer(drafts, many=True, context=context).data)


def _in_full(reports: QuerySet[Report]) -> QuerySet[Report]:
    return reports.prefetch_related("photos", "events")


def _photo(request: Any, report: int, photo: int) -> Photo:
    return get_object_or_404(
        get_object_or_404(reports_of(request.user), pk=report).photos, pk=photo
    )


def _form(request: Any, sent: dict[str, Any]) -> tuple[Form, Source | None]:
    source = source_of(request.user, sent["message"], sent["finding"]) if sent["message"] else None
    return Form(**{name: sent[name] for name in shapes.FORM_FIELDS}), source


def _checked(request: Any, form: Form, source: Source | None, client_id: str) -> dict[str, Any]:
    checked = check(form, source)
    already_open = related.already_open(request.user, form, checked.finding, client_id)
    return {"check": checked, "already_open": already_open}


def _draft(request: Any, pack: Pack, draft: Draft) -> dict[str, Any]:
    source, form = draft.source, draft.source.form
    cited = (code for c in source.finding["clauses"] for code in (c["standard"], c["clause"]))
    return {
        **vars(draft),
        **_checked(request, form, source, draft.client_id),
        "message": source.message_id,
        "finding": source.finding["key"],
        "form": form,
        "names": {code: named(pack, code) for code in (form.part, *cited)},
        "similar": related.similar(request.user, source.finding, draft.client_id),
        "report": request.user.reports.filter(client_id=draft.client_id).first(),
    }

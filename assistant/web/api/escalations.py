"""The supervisors' queue, and what an inspector is told of it."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from assistant.escalations import deciding, showing
from assistant.models import Escalation, Sighting
from assistant.people import access
from assistant.web.api import serializers as shapes
from assistant.web.api.errors import responses, valid
from assistant.web.api.reports import Pages


class SightingSerializer(serializers.ModelSerializer):
    inspector = serializers.CharField(source="inspector.username")
    reasons = serializers.ListField(source="why", child=serializers.CharField())

    class Meta:
        model = Sighting
        fields = ("inspector", "text", "reasons", "finding", "report", "is_withdrawn", "found_at")


class EscalationSerializer(serializers.ModelSerializer):
    page = serializers.CharField(source="get_absolute_url")
    acknowledged_by = serializers.StringRelatedField()  # type: ignore[var-annotated]
    is_overdue = serializers.BooleanField()
    sightings = SightingSerializer(many=True)
    events = shapes.EventSerializer(many=True)

    class Meta:
        model = Escalation
        exclude = ("severity", "station_key", "asset_key", "matter", "reminded_at")


ONE = responses(on_200=EscalationSerializer)


class HasQueue(BasePermission):
    def has_permission(self, request: Any, view: APIView) -> bool:
        return access.has_queue(request.user)


class Escalations(GenericViewSet):
    serializer_class = EscalationSerializer
    permission_classes = (IsAuthenticated, HasQueue)
    pagination_class = Pages
    lookup_value_regex = "[0-9]{1,18}"
    queryset = Escalation.objects.none()  # tells the schema the model

    def get_queryset(self) -> QuerySet[Escalation]:
        return access.escalations_of(self.request.user)  # type: ignore[arg-type]

    def list(self, request: Any) -> Response:
        """The caller's queue, by level and then by time left."""
        queue = showing.queue_of(request.user).select_related("acknowledged_by")
        page = self.paginate_queryset(queue.prefetch_related("sightings__inspector", "events"))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses=ONE)
    def retrieve(self, request: Any, pk: str) -> Response:
        """One escalation, pending or decided."""
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None, responses=ONE)
    @action(["post"], detail=True)
    def acknowledge(self, request: Any, pk: str) -> Response:
        """Tell the inspector that it has been seen, and keep it from going to a deputy."""
        deciding.acknowledge(request.user, self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.RulingSerializer, responses=ONE)
    @action(["post"], detail=True)
    def confirm(self, request: Any, pk: str) -> Response:
        """Confirm it and its reports. Another level or type needs a note."""
        return self._decide(deciding.confirm, shapes.RulingSerializer, pk)

    @extend_schema(request=shapes.DecisionSerializer, responses=ONE)
    @action(["post"], detail=True)
    def ask(self, request: Any, pk: str) -> Response:
        """Send it back to the inspector. The note is the question."""
        return self._decide(deciding.ask, shapes.DecisionSerializer, pk)

    @extend_schema(request=shapes.DecisionSerializer, responses=ONE)
    @action(["post"], detail=True)
    def dismiss(self, request: Any, pk: str) -> Response:
        """Take it out of the queue. The note says why."""
        return self._decide(deciding.dismiss, shapes.DecisionSerializer, pk)

    def _decide(self, decide: Any, shape: type[serializers.Serializer], pk: str) -> Response:
        decide(self.request.user, self.get_object(), **valid(shape, self.request.data))
        return self.retrieve(self.request, pk)


class Answer(APIView):
    @extend_schema(request=shapes.NoteSerializer, responses={204: None, **responses()})
    def post(self, request: Any, id: int) -> Response:
        """For an inspector who reported it: answer the supervisor's question."""
        own = Escalation.objects.filter(sightings__inspector=request.user).distinct()
        escalation = get_object_or_404(own, pk=id)
        deciding.answer(request.user, escalation, **valid(shapes.NoteSerializer, request.data))
        return Response(status=204)


class Supervision(APIView):
    @extend_schema(responses=responses(on_200=showing.Supervision))
    def get(self, request: Any, id: UUID) -> Response:
        """What supervisors have done with the caller's conversation, and the number to phone."""
        return Response(showing.supervision(request.user, id))

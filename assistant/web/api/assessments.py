"""Assessments, criteria and the site's status."""

import time
from concurrent.futures import wait
from typing import Any, TypedDict
from uuid import UUID, uuid4, uuid5

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import APIView

from assistant import tasks
from assistant.conversations import records
from assistant.errors import MOST_CHARACTERS, Refusal, broken_json
from assistant.models import Message
from assistant.replies import notices, offers
from assistant.replies.findings import cite
from assistant.replies.shape import Clause, Reply, Step
from assistant.web.api.errors import responses
from knowledge import store
from knowledge.graph.standards import edges_of
from knowledge.pack import CLAUSES
from knowledge.store import current_pack

PATIENCE = 5.0  # seconds before a request is told to poll
CONVERSATIONS = UUID("6f1d5a52-3c1e-4b0b-9a47-5d0c2f8e7b13")
VERSION = OpenApiParameter(
    "knowledge_version", description="A reply's, to get the criterion as that reply cited it."
)


class Receipt(TypedDict):
    id: str
    conversation: str
    url: str


class Assessed(Receipt, Reply):
    pass


class Cited(Clause):
    edges: list[Step]
    knowledge_version: str
    in_force: bool


class Status(TypedDict):
    knowledge_version: str
    notices: list[str]


class AssessmentRequest(serializers.Serializer):
    text = serializers.CharField(max_length=MOST_CHARACTERS)
    conversation = serializers.UUIDField(required=False, help_text="Continues that conversation.")
    client_id = serializers.CharField(required=False, help_text="Makes a resend harmless.")


class Assessments(APIView):
    @extend_schema(request=AssessmentRequest, responses=responses(on_201=Assessed, on_202=Receipt))
    def post(self, request: Any) -> Response:
        """Assess a defect or a job. A reply that takes over five seconds is a 202: poll its URL."""
        if not isinstance(request.data, dict):
            raise broken_json()
        client_id = request.data.get("client_id") or uuid4().hex
        message = records.file_message(
            request.user,
            _conversation(request, client_id),
            text=request.data.get("text"),
            client_id=client_id,
            in_chat=False,
        )
        _await_answer(message)
        return _progress(request, records.messages_of(request.user).get(pk=message.pk), 201)


class Assessment(APIView):
    @extend_schema(responses=responses(on_200=Assessed, on_202=Receipt))
    def get(self, request: Any, id: UUID) -> Response:
        """An earlier assessment, or a 202 while it is still being made."""
        message = get_object_or_404(records.messages_of(request.user), pk=id)
        return _progress(request, message, when_done=200)


class Criterion(APIView):
    @extend_schema(parameters=[VERSION], responses=responses(on_200=Cited))
    def get(self, request: Any, id: str) -> Response:
        """A criterion or a clause that replies cite, with its edges in the graph."""
        pack = store.pack_with(id, request.query_params.get("knowledge_version", ""))
        if not pack:
            raise NotFound
        if id in pack.criteria:
            cited, edges = cite(pack, pack.criteria[id]), edges_of(pack, id)
            steps: list[Step] = [
                {"from": e.source, "relation": e.relation, "to": e.target} for e in edges
            ]
        else:
            row = next(row for row in pack.content[CLAUSES] if row["id"] == id)
            cited, steps = offers.cite(row), offers.path(row)
        return Response(
            Cited(
                **cited,
                edges=steps,
                knowledge_version=pack.version,
                in_force=pack.version == store.current_name(),
            )
        )


class SiteStatus(APIView):
    @extend_schema(responses=responses(on_200=Status))
    def get(self, request: Any) -> Response:
        """The knowledge in force, and what users should know of models that are not ready."""
        return Response(Status(knowledge_version=current_pack().version, notices=notices.current()))


def _await_answer(message: Message) -> None:
    """And its opinion, unless the reply says that no worker is there to give one."""
    deadline, pause = time.monotonic() + PATIENCE, 0.004
    wait(tasks.request_answers([message.conversation_id]), timeout=PATIENCE / 2)
    open_still = Message.objects.filter(pk=message.pk).exclude(due=Message.Due.NOTHING)
    while (
        time.monotonic() < deadline and open_still.exclude(assessment__with_models=False).exists()
    ):
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)


def _conversation(request: Any, client_id: object) -> UUID:
    """With none named, a resend of the same client id must land in the same new conversation."""
    if named := request.data.get("conversation"):
        try:
            return UUID(str(named))
        except ValueError as error:
            raise Refusal("invalid_conversation", _("conversation 必须是 UUID。")) from error
    return uuid5(CONVERSATIONS, ascii((request.user.pk, client_id)))


def _progress(request: Any, message: Message, when_done: int) -> Response:
    url = request.build_absolute_uri(reverse("assessment", args=[message.pk]))
    receipt = Receipt(id=str(message.pk), conversation=str(message.conversation_id), url=url)
    reply = records.entry(message)["reply"]
    if reply is None:
        return Response(receipt, 202, headers={"Location": url})
    return Response(reply, 500) if "error" in reply else Response({**receipt, **reply}, when_done)

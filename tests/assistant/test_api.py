from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from jsonschema import validate
from rest_framework.test import APIClient

from assistant import tasks
from assistant.conversations import queues
from assistant.models import Message
from assistant.web.api import assessments
from tests.helpers import DECIDED, OPEN, cited, finish_background_work

URL = "/api/v1/assessments/"


@pytest.fixture
def rest(inspector):
    client = APIClient()
    login = {"username": "inspector", "password": "a long password"}
    token = client.post("/api/v1/token/", login).json()["token"]
    client.credentials(HTTP_AUTHORIZATION=f"Token {token}")
    return client


def post(client, **body):
    return client.post(URL, body, format="json")


def test_assesses_and_keeps_the_reply(rest):
    response = post(rest, text=DECIDED)
    reply = response.json()
    assert (response.status_code, reply["level"], cited(reply)) == (201, "严重", ["D0691"])
    assert rest.get(reply["url"]).json() == reply


def test_continues_a_conversation(rest):
    first = post(rest, text=OPEN).json()
    assert post(rest, text="渗油", conversation=first["conversation"]).json()["level"] == "一般"


def test_a_resend_files_nothing_twice(rest):
    assert (
        post(rest, text=OPEN, client_id="a").json() == post(rest, text=OPEN, client_id="a").json()
    )
    assert post(rest, text=DECIDED, client_id="a").status_code == 409
    assert Message.objects.count() == 1


def test_a_slow_reply_is_a_202_to_poll(rest, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(assessments, "PATIENCE", 0)
        patch.setattr(tasks, "request_answers", lambda conversations: [])
        waiting = post(rest, text=DECIDED)
        assert (waiting.status_code, rest.get(waiting["Location"]).status_code) == (202, 202)
    monkeypatch.setattr(queues, "OVERDUE", timedelta(0))
    queues.catch_up()
    finish_background_work()
    assert rest.get(waiting["Location"]).json()["level"] == "严重"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('{"text": " "}', "empty_text"),
        ("{}", "empty_text"),
        ('{"text": "%s"}' % ("油" * 2001), "text_too_long"),
        ('{"text": 5}', "invalid_text"),
        ('{"text": "\\ud800"}', "invalid_text"),
        ('{"text": "x", "conversation": "y"}', "invalid_conversation"),
        ('{"text": "x", "client_id": ["y"]}', "invalid_client_id"),
        ('{"text": ', "invalid_json"),
        ("[]", "invalid_json"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_a_clear_error_and_files_nothing(rest, body, code):
    response = rest.post(URL, body, content_type="application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (400, code)
    assert not Message.objects.exists()


def test_a_failed_assessment_is_an_error_and_holds_up_nothing(rest, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("assistant.replies.assessor.compose", lambda *args: 1 / 0)
        assert post(rest, text=OPEN).json()["error"]["code"] == "assessment_failed"
    conversation = Message.objects.get().conversation_id
    assert post(rest, text=DECIDED, conversation=conversation).json()["level"] == "严重"


def test_others_can_neither_read_nor_join(rest, stranger):
    reply = post(rest, text=OPEN).json()
    other = APIClient()
    assert post(other, text=OPEN).json()["error"]["code"] == "not_authenticated"
    other.force_authenticate(stranger)
    assert other.get(reply["url"]).status_code == 404
    assert post(other, text="渗油", conversation=reply["conversation"]).status_code == 404


def test_guessing_passwords_locks_the_account(inspector):
    client = APIClient()
    for password in ["wrong"] * 10 + ["a long password"]:
        response = client.post("/api/v1/token/", {"username": "inspector", "password": password})
    assert (response.status_code, response.json()["error"]["code"]) == (429, "locked_out")


def test_a_criterion_comes_with_its_stored_edges(rest):
    edges = rest.get("/api/v1/criteria/D0691/").json()["edges"]
    assert (edges[0]["from"], edges[-1]["to"]) == ("Q/GDW 1906-2013", "严重")
    assert rest.get("/api/v1/criteria/D9999/").json()["error"]["code"] == "not_found"


def test_the_schema_is_valid_and_describes_a_real_reply(rest):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    responses = rest.get("/api/v1/schema/?format=json").json()["paths"][URL]["post"]["responses"]
    schema = responses["201"]["content"]["application/json"]["schema"]
    reply = post(rest, text=OPEN).json()
    assert set(schema["required"]) == set(reply)
    validate(
        reply["findings"][0]["clauses"],
        schema["properties"]["findings"]["items"]["properties"]["clauses"],
    )

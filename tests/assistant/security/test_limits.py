import json
import logging
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from assistant.asgi import application
from assistant.models import Message
from assistant.security import logs, rates
from tests.assistant.filing import REPORTS, code, file_report, picture
from tests.helpers import OPEN
from tests.servers import free_port


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(rates, "_meter", rates.Meter())
    return clock


def send(client, client_id):
    return client.post("/api/v1/assessments/", {"text": OPEN, "client_id": client_id}, "json")


def test_messages_past_the_rate_are_refused_until_the_next_minute(me, boss, settings, clock):
    settings.XUNJIAN_MESSAGES_A_MINUTE = 2
    assert [send(me, name).status_code for name in "aba"] == [201] * 3  # a resend is free
    assert code(send(me, "c")) == (429, "rate_limited")
    assert Message.objects.count() == 2
    assert send(boss, "c").status_code == 201
    clock.now += 60
    assert send(me, "c").status_code == 201


def test_uploads_past_the_rate_are_refused(me, settings, clock):
    settings.XUNJIAN_UPLOADS_A_MINUTE = 1
    url = f"{REPORTS}{file_report(me)['id']}/photos/"
    first, second = (me.post(url, {"photo": SimpleUploadedFile("a", picture())}) for _ in "12")
    assert (first.status_code, code(second)) == (201, (429, "rate_limited"))


def test_processes_share_an_allowance_and_outlast_redis(program, settings, clock, tmp_path):
    port = free_port()
    settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
    command = program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""
    meters = rates.Meter(), rates.Meter()
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as redis:
        try:
            assert any("Ready to accept" in line for line in redis.stdout)
            assert sum(meter.allows("a", 250) for _ in range(400) for meter in meters) == 250
        finally:
            redis.terminate()
    clock.now += 60
    assert sum(meters[0].allows("a", 250) for _ in range(400)) == 250


@pytest.mark.parametrize(
    ("kind", "length", "chunks"),
    [(b"multipart/form-data; boundary=x", 300 * 2**20, 0), (b"application/json", None, 3)],
)
async def test_a_long_body_is_refused_before_it_has_all_come(
    transactional_db, kind, length, chunks
):
    headers = [(b"host", b"testserver"), (b"content-type", kind)]
    headers += [(b"content-length", b"%d" % length)] if length else []
    scope = {"type": "http", "method": "POST", "path": REPORTS, "headers": headers}
    request = ApplicationCommunicator(application, scope)
    for _ in range(chunks):
        await request.send_input({"type": "http.request", "body": b" " * 2**20, "more_body": True})
    start, body = await request.receive_output(30), await request.receive_output(30)
    assert (start["status"], json.loads(body["body"])["error"]["code"]) == (413, "too_large")
    await request.wait(30)


@pytest.mark.parametrize("door", ["/login/", "/admin/login/", "/api/v1/token/"])
def test_guesses_at_any_door_lock_them_all_for_that_address(inspector, door):
    def log_in(url, password, address="10.0.0.1", **headers):
        sent = {"username": "inspector", "password": password}
        return Client(REMOTE_ADDR=address, headers=headers).post(url, sent).status_code

    for guess in range(10):  # only the server may say where a request came from
        log_in(door, "wrong", x_forwarded_for=f"10.1.1.{guess}")
    for url in ("/login/", "/admin/login/", "/api/v1/token/"):
        assert log_in(url, "a long password") == 429
    assert log_in("/login/", "a long password", "10.0.0.2") == 302


@pytest.mark.parametrize("username", ["x" * 300, "a\0b"])
def test_a_name_that_no_user_could_have_is_refused(db, username):
    sent = {"username": username, "password": "wrong"}
    assert Client().post("/api/v1/token/", sent).status_code == 400


def test_a_site_with_an_https_address_passes_the_deployment_checks():
    env = {"XUNJIAN_URL": "https://xunjian.test", "DJANGO_SETTINGS_MODULE": "assistant.settings"}
    command = sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_text_cannot_forge_a_log_record():
    record = logging.makeLogRecord({"msg": "Could not read %s", "args": ("a\r\nb\x1b[2J",)})
    assert logs.Formatter().format(record) == "Could not read a\\r\n    b\\x1b[2J"

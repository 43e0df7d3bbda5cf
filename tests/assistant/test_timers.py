"""The timers and the notifications, with a moved clock."""

import hashlib
import hmac
import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from uuid import uuid4

import pytest
from django.utils import timezone

from assistant import timers
from assistant.escalations import notifying
from assistant.models import Delivery, Event, Policy
from tests.assistant.filing import decide, file_report, queue, rule, talk, told
from tests.helpers import JOB, OPEN

SMOKE = "青墩变1号主变油箱冒烟"


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, and runs the chores that the server repeats."""

    def minutes(count):
        later = timezone.now() + timedelta(minutes=count)
        monkeypatch.setattr(timezone, "now", lambda: later)
        for chore in timers.OF_THE_SITE * 2:
            chore()

    return minutes


@pytest.fixture
def webhook(settings):
    """A receiver that answers with `statuses` in turn, and then with 204."""

    class Receiver(BaseHTTPRequestHandler):
        calls, statuses = [], []

        def do_POST(self):
            self.calls.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(self.statuses.pop(0) if self.statuses else 204)
            self.send_header("Location", "/moved")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        settings.XUNJIAN_WEBHOOK_URL = f"http://127.0.0.1:{server.server_port}/"
        settings.XUNJIAN_WEBHOOK_SECRET = "secret"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Receiver
        server.shutdown()


def test_a_question_left_for_ten_minutes_escalates_while_critical_is_possible(me, boss, wait):
    ignored, answered = uuid4(), uuid4()
    talk(me, OPEN, JOB, conversation=ignored)  # moving on is not an answer
    talk(me, "2号主变油箱漏油", conversation=answered)
    wait(9)
    talk(me, "每3秒一滴，油位正常", conversation=answered)
    assert queue(boss) == []
    wait(1)
    (item,) = queue(boss)
    assert (item["asset"], item["is_critical"], item["is_decided"]) == ("1号主变", True, False)
    assert [event["action"] for event in item["events"]] == ["time_out"]
    assert told(me, ignored)["status"] == "waiting"
    wait(30)
    assert len(queue(boss)) == 1 and not Delivery.objects.exists()


def test_unacknowledged_goes_to_a_deputy_and_overdue_is_raised_again(
    me, as_user, member, admin_user, wait, settings, mailoutbox
):
    settings.XUNJIAN_SENDS_EMAIL = True
    boss, deputy = (
        as_user(member(x, x, email=f"{x}@example.invalid")) for x in ("supervisor", "deputy")
    )

    def mailed():
        names = [mail.to[0].partition("@")[0] for mail in mailoutbox]
        mailoutbox.clear()
        return names

    talk(me, SMOKE), talk(me, "2号主变油箱冒烟")
    unseen, seen = queue(boss)
    rule(boss, seen, "acknowledge")
    wait(14)
    assert "危急" in mailoutbox[0].subject and "critical" in mailoutbox[0].subject
    assert (queue(deputy), mailed()) == ([], ["supervisor"] * 2)
    assert rule(deputy, unseen, "confirm").status_code == 404
    wait(1)
    assert ([x["id"] for x in queue(deputy)], mailed()) == (
        [unseen["id"]],
        ["deputy", "supervisor"],
    )
    assert rule(deputy, unseen, "dismiss", note="水汽").status_code == 200

    for minutes, reminders in (44, 0), (2, 1), (59, 1), (1, 2):
        wait(minutes)
        assert Event.objects.filter(action="remind").count() == reminders
    assert mailed() == ["admin", "deputy", "supervisor"] * 2
    assert queue(deputy)[0]["is_overdue"]


def test_an_overdue_report_is_raised_until_it_is_fixed(me, boss, wait):
    Policy.objects.create(pk=1, fix_hours=[1, 2])
    report = file_report(me)
    decide(boss, report, "confirm")
    for hours, reminders in (1, 0), (1, 1), (23, 1), (1, 2):
        wait(60 * hours)
        assert Event.objects.filter(action="remind").count() == reminders
    assert report["page"] in boss.get("/queue/").text
    decide(me, report, "fix")
    wait(60 * 48)
    assert Event.objects.filter(action="remind").count() == 2


def test_the_webhook_is_signed_and_retried_until_it_gives_up(
    me, boss, wait, webhook, admin_client, monkeypatch
):
    webhook.statuses += 500, 302
    talk(me, SMOKE)
    for minutes, calls in (0, 1), (1, 2), (1, 2), (1, 3), (5, 3):
        wait(minutes)
        assert len(webhook.calls) == calls
    headers, body = webhook.calls[-1]
    signed = hmac.new(b"secret", f"{headers['Xunjian-Timestamp']}.".encode() + body, hashlib.sha256)
    assert headers["Xunjian-Signature"] == f"sha256={signed.hexdigest()}"
    assert {"action": "raise", "level": "危急"}.items() <= json.loads(body).items()

    monkeypatch.setattr(notifying, "MOST_ATTEMPTS", 1)
    webhook.statuses.append(503)
    rule(boss, queue(boss)[0], "acknowledge")
    wait(0), wait(5)
    failed = Delivery.objects.get(status="failed", error__contains="503")
    admin_client.post(
        "/admin/assistant/delivery/", {"action": "retry", "_selected_action": failed.pk}
    )
    wait(0)
    assert [each.status for each in Delivery.objects.all()] == ["sent", "sent"]

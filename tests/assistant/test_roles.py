"""Every route with every role. A new route fails here until it is said who may use it."""

import re
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize
from rest_framework.test import APIClient

from assistant.asgi import application
from assistant.models import Audit, Escalation, Event, Policy, Report, Team
from assistant.web.consumer import sockets
from knowledge.assets.models import Station
from tests.assistant.filing import REPORTS, picture, queue, submit, talk
from tests.helpers import DECIDED
from training.models import Proposal

AUTHOR, ADMIN = {"author"}, {"admin"}
IN_CHARGE = {"supervisor"} | ADMIN
SUPERVISORS = IN_CHARGE | {"deputy", "other supervisor"}
TEAM = AUTHOR | IN_CHARGE | {"colleague", "deputy"}
USERS = TEAM | SUPERVISORS | {"stranger"}
ANYONE = USERS | {"nobody"}
LISTS = r"admin/(\w+/[a-z]+/)?"
SECRET = "青墩变"

# The first pattern that matches an address says who gets past its door.
ADMITTED = {
    r"(admin/)?login/|logout/|language/|messages\.js|api/v1/(token|schema|docs)/": ANYONE,
    r"healthz|readyz": ANYONE,
    r"admin/.*|metrics": ADMIN,
    r"(api/v1/)?(clauses|graph)/([a-z-]+/)?": USERS,
    r"|chat/|history/|status/|password/|audits/|assets/\d+/|reports/": USERS,
    r"api/v1/(assessments|status|criteria/.+|reports(/check|/export)?)/": USERS,
    r"api/v1/conversations/.+/(drafts|supervision)/": USERS,  # and are empty for all but one
    r"(chat|audits|api/v1/assessments|ws/conversations)/.+|.*/answer/": AUTHOR,
    r"api/v1/reports/\d+/(confirm|close)/": IN_CHARGE,
    r"(api/v1/)?reports/\d+/(photos/(\d+/)?)?": TEAM,
    r"queue/|dashboard/|api/v1/escalations/|ws/queue/": SUPERVISORS,
    r"(queue|api/v1/escalations)/\d+/.*": IN_CHARGE,
}


def templates(patterns, prefix=""):
    for each in patterns:
        text = normalize(each.pattern.regex.pattern.replace("fix|reopen|close", "x"))[0][0]
        if isinstance(each, URLResolver):
            yield from templates(each.url_patterns, prefix + text)
        else:
            yield prefix + text


def admitted(address):
    return next(who for pattern, who in ADMITTED.items() if re.fullmatch(pattern, address))


@pytest.fixture
def cast(me, boss, as_user, member, stranger, django_user_model):
    return {
        "nobody": APIClient(),
        "author": me,
        "colleague": as_user(member("colleague")),
        "stranger": as_user(stranger),
        "deputy": as_user(member("deputy", "deputy")),
        "other supervisor": as_user(member("other", "supervisor", "south")),
        "admin": as_user(django_user_model.objects.create_user("admin", is_staff=True)),
        "supervisor": boss,
    }


@pytest.fixture
def address_of(cast, me, boss, inspector):
    """Fills a route with the author's own conversation, report, photo, audit and escalation."""
    chat = uuid4()
    (draft,) = talk(me, SECRET + "1号主变油箱冒烟", conversation=chat)
    report = submit(me, draft).json()["id"]
    photo = me.post(f"{REPORTS}{report}/photos/", {"photo": SimpleUploadedFile("a", picture())})
    audit = Audit.objects.create(user=inspector, status="done", result=SimpleUploadedFile("a", b""))
    ids = {
        "chat|conversations": chat,
        "assessments": draft["message"],
        "reports": report,
        "queue|escalations": queue(boss)[0]["id"],
        "audits": audit.pk,
        "criteria": "D0691",
        "assets": Station.objects.create(name="西山变").assets.create(name="1号主变").pk,
    }

    def fill(template):
        own = next((v for k, v in ids.items() if re.search(f"(^|/)({k})/%", template)), 1)
        values = {"photo": photo.json()["id"], "step": "close", "app_label": "assistant"}
        return re.sub(r"%\((\w+)\)s", lambda name: str(values.get(name[1], own)), template)

    return fill


def test_every_route_admits_only_its_roles(cast, address_of):
    def is_admitted(client, address):
        response = client.get("/" + address)
        if response.status_code == 405:
            response = client.post("/" + address, {"revision": 0, "note": ""})
        is_sent_to_log_in = "login/?next" in response.get("Location", "")
        assert response.status_code < 500
        return response.status_code not in (401, 403, 404) and not is_sent_to_log_in, response

    addresses = {address_of(template) for template in templates(get_resolver().url_patterns)}
    assert {"queue/", "admin/training/run/", "admin/assistant/policy/1/change/"} <= addresses
    wrong = []
    for address in addresses - {"logout/", "admin/logout/"}:
        expected = admitted(address)
        for role, client in cast.items():
            if expected == ADMIN and role == "admin" and not re.fullmatch(LISTS, address):
                continue  # most of these name no row that exists
            is_in, response = is_admitted(client, address)
            is_leaked = role not in TEAM and SECRET.encode() in response.content
            if is_leaked or is_in != (role in expected):
                wrong.append((address, role, response.status_code))
    assert wrong == []


def test_every_socket_admits_only_its_roles(cast, address_of):
    async def is_admitted(client, address):
        cookie = client.cookies.output(attrs=[], header="", sep=";").encode()
        socket = WebsocketCommunicator(application, address, [(b"cookie", cookie)])
        await socket.connect(30)
        first = await socket.receive_output(30)
        await socket.disconnect(timeout=30)
        return first["type"] == "websocket.send"

    addresses = [address_of(template) for template in templates(sockets.inner.routes) if template]
    assert len(addresses) == 2
    for address in addresses:
        let_in = {role for role in cast if async_to_sync(is_admitted)(cast[role], address)}
        assert let_in == admitted(address)


def test_an_admin_edits_the_rules_and_the_change_is_logged(cast, me, boss):
    admin = cast["admin"]
    page = admin.get("/admin/assistant/policy/", follow=True)
    form = {field.name: field.value() or "" for field in page.context["adminform"].form}
    form |= {"rules-TOTAL_FORMS": 1, "rules-INITIAL_FORMS": 0, "rules-0-reason": "重点设备"}
    url, edits = (
        page.request["PATH_INFO"],
        {"defect": "严重", "hours_1": 48, "rules-0-words": "1号"},
    )
    for bad in {"job": "I"}, {"hours_0": 0}, {"rules-0-words": ""}, {"dispatch_phone": "x:"}:
        assert admin.post(url, form | edits | bad).status_code == 200
    assert admin.post(url, form | edits | {"dispatch_phone": "0510-1234"}).status_code == 302
    assert Policy.current().fix_hours == [24, 48, None]
    assert "720 → 48" in Event.objects.get(actor_name="admin").note

    reply = me.post("/api/v1/assessments/", {"text": DECIDED}).json()
    assert reply["escalate"] and "重点设备" in reply["message"]
    assert queue(boss)[0]["sightings"][0]["reasons"] == reply["escalation_reasons"]
    told = f"/api/v1/conversations/{reply['conversation']}/supervision/"
    assert me.get(told).json()["phone"] == "0510-1234"
    Team.objects.update(dispatch_phone="95598")
    assert me.get(told).json()["phone"] == "95598"


def test_the_demo_fills_the_dashboard_with_marked_samples(small_site, client, capsys, monkeypatch):
    monkeypatch.setattr("training.runs.train", lambda *_: [])
    for _ in "ab":
        call_command("demo")
    logins = re.findall(r"(\S+) +password (\S+)", capsys.readouterr().out)
    assert len({password for _name, password in logins}) == 8
    login = {"username": "demo-supervisor", "password": dict(logins)["demo-supervisor"]}
    assert client.post("/login/", login).status_code == 302
    assert {x.is_sample for model in (Report, Escalation) for x in model.objects.all()} == {True}
    assert not Proposal.objects.exists()

    shown = client.get("/dashboard/").context
    for chart in "types", "levels", "assets", "months":
        assert sum(bar.total for bar in shown[chart]) == Report.objects.count() > 5
    assert [rate.count for rate in shown["rates"]] == [1, 0, 1, 0, 0]
    assert (shown["has_samples"], shown["overdue_reports"]) == (True, "1")

"""A site after years of use: generated reports, conversations, escalations and events."""

import random
from datetime import timedelta
from functools import cache
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.utils import timezone
from tqdm import trange

from assistant import models
from benchmarks.records import STATIONS
from knowledge.store import current_pack
from training.generation import generate

TEAMS, USERS, BATCH = 10, 100, 1000
FIRST = "青墩变1号主变油箱喷油"


def client_of(user: User) -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    return client


def pile_up(size: int) -> None:
    """A tenth of the reports are open and a twentieth of the escalations pending. A fifth of all
    are one defect on a No. 1 transformer, which is the worst case for finding related ones."""
    if not models.Report.objects.exists():
        _begin()
    users = list(User.objects.exclude(username__in=["newcomer", "admin"]).order_by("id"))
    teams = dict(models.Membership.objects.values_list("user", "team"))
    first = {
        model: model.objects.order_by("pk").values()[0]
        for model in (models.Report, models.Escalation, models.Sighting, models.Assessment)
    }
    for start in trange(models.Report.objects.count(), size, BATCH, disable=None):
        made: dict[Any, list[Any]] = {}
        for number in range(start + 1, min(start + BATCH, size) + 1):
            chance = random.Random(number)
            user = users[0] if number % 10 == 5 else chance.choice(users)
            for row in _matter(first, number, chance, user, teams[user.pk]):
                made.setdefault(type(row), []).append(row)
        with transaction.atomic():
            for model, rows in made.items():
                model.objects.bulk_create(rows)


def _begin() -> None:
    """The people, and one matter that goes the real way for the rest to be copied from."""
    teams = [models.Team.objects.create(name=f"team{n}") for n in range(TEAMS + 1)]
    for number, name in enumerate(["inspector", *(f"user{n}" for n in range(1, USERS))]):
        User.objects.create_user(name).memberships.create(team=teams[number % TEAMS])
    User.objects.create_user("supervisor").memberships.create(team=teams[0], role="supervisor")
    User.objects.create_user("newcomer").memberships.create(team=teams[-1])
    User.objects.create_superuser("admin")
    client, conversation = client_of(User.objects.get(username="inspector")), uuid4()
    said = {"text": FIRST, "conversation": conversation}
    client.post("/api/v1/assessments/", said, "application/json")
    models.Message.objects.update(in_chat=True)
    draft = client.get(f"/api/v1/conversations/{conversation}/drafts/").json()[0]
    form = draft["form"] | {name: draft[name] for name in ("client_id", "message", "finding")}
    client.post("/api/v1/reports/", form, "application/json")


@cache
def _defects() -> list[dict[str, str]]:
    pack = current_pack()
    types = {row: pack.type_of(s) or "" for s in pack.subjects for row in s.criteria}
    return [
        {
            "description": each.text,
            "level": each.criterion.level,
            "defect_type": types[each.criterion],
            "equipment": each.criterion.equipment.partition(";")[0],
            "phenomenon": each.criterion.phenomenon,
        }
        for each in generate(pack, "defect", 3)
    ]


def _matter(
    first: dict[Any, Any], number: int, chance: random.Random, user: User, team: int
) -> list[Any]:
    def copy(model: Any, **fields: Any) -> Any:
        own = {name: value for name, value in (common | fields).items() if name in first[model]}
        return model(**first[model] | own)

    station, at = chance.choice(STATIONS), timezone.now() - timedelta(days=chance.uniform(0, 700))
    common: dict[str, Any] = {"station": station, "station_key": station, "team_id": team}
    common |= {"id": None, "client_id": uuid4().hex, "found_at": at, "raised_at": at}
    if chance.random() > 0.2:
        common |= chance.choice(_defects())
        unit = chance.randrange(1, 30)
        common |= {"asset": f"{unit}号{common['equipment']}"}
        common |= {"asset_key": f"{unit}{common['equipment']}"}
    text = common.get("description", FIRST)
    conversation = models.Conversation(user=user, title=text[:40])
    message = models.Message(conversation=conversation, seq=1, text=text, in_chat=True)
    common |= {"message_id": message.pk, "due_at": at + timedelta(days=30)}
    status = chance.choice(["submitted", "confirmed", "fixed"] + ["closed"] * 27)
    report = copy(models.Report, id=number, author_id=user.pk, status=status, confirmed_at=at)
    status = "waiting" if chance.random() < 0.05 else "confirmed"
    escalation = copy(models.Escalation, id=number, status=status)
    links = {"escalation_id": number, "report_id": number}
    actor = {"actor": user, "actor_name": user.username, "note": text}
    return [
        conversation,
        message,
        copy(models.Assessment, escalate=number % 9 == 0),
        report,
        escalation,
        copy(models.Sighting, inspector_id=user.pk, text=text, **links),
        models.Event(action="submit", report=report, **actor),
        models.Event(action="confirm", escalation=escalation, **actor),
    ]

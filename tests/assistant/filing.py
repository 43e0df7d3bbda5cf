"""Talking and filing over REST, as the chat page does."""

from io import BytesIO
from uuid import uuid4

from openpyxl import load_workbook
from PIL import Image

from tests.helpers import DECIDED

REPORTS = "/api/v1/reports/"
QUEUE = "/api/v1/escalations/"


def talk(client, *texts, conversation=None):
    """The conversation's drafts after these messages."""
    conversation = conversation or uuid4()
    for text in texts:
        client.post("/api/v1/assessments/", {"text": text, "conversation": conversation}, "json")
    return client.get(f"/api/v1/conversations/{conversation}/drafts/").json()


def filled(draft, **edits):
    return draft["form"] | {key: draft[key] for key in ("client_id", "message", "finding")} | edits


def submit(client, draft, **edits):
    return client.post(REPORTS, filled(draft, **edits), "json")


def file_report(client, **fields):
    form = {"asset": "1号主变", "defect_type": "渗漏", "level": "严重", "description": DECIDED}
    response = client.post(REPORTS, form | fields, "json")
    assert response.status_code == 201, response.json()
    return response.json()


def decide(client, report, action, note="已处理"):
    body = {"revision": report["revision"], "note": note}
    return client.post(f"{REPORTS}{report['id']}/{action}/", body, "json")


def picture(colour="red", format="PNG", size=(40, 20), **options):
    content = BytesIO()
    Image.new("RGB", size, colour).save(content, format, **options)
    return content.getvalue()


def workbook(response):
    return load_workbook(BytesIO(response.content))


def code(response):
    return response.status_code, response.json()["error"]["code"]


def queue(client):
    return client.get(QUEUE).json()["results"]


def rule(client, item, action, **fields):
    body = {"revision": item["revision"], **fields}
    return client.post(f"{QUEUE}{item['id']}/{action}/", body, "json")


def told(client, conversation):
    """What the inspector is told of the conversation's only escalation."""
    (standing,) = client.get(f"/api/v1/conversations/{conversation}/supervision/").json()[
        "escalations"
    ]
    return standing

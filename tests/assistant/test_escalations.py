from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from assistant.conversations import answering, records
from assistant.models import Assessment, Escalation, Event, Policy, Report
from assistant.replies.assessor import Assessor
from assistant.replies.shape import no_opinion
from tests.assistant.filing import (
    QUEUE,
    REPORTS,
    code,
    decide,
    file_report,
    queue,
    rule,
    submit,
    talk,
    told,
)
from tests.helpers import DECIDED, OFF_TOPIC
from training.models import Proposal

SMOKE = "青墩变1号主变油箱冒烟"


def proposed(source):
    return set(Proposal.objects.filter(source=source).values_list("task", "label"))


def test_a_critical_finding_is_queued_corrected_and_joined_without_a_form(
    me, boss, as_user, member
):
    chat = uuid4()
    talk(me, DECIDED)
    assert queue(boss) == []
    talk(me, SMOKE, OFF_TOPIC, "为什么", conversation=chat)
    (item,) = queue(boss)
    assert (item["level"], item["is_critical"], item["revision"]) == ("危急", True, 1)
    assert OFF_TOPIC not in boss.get(item["page"]).text and "D0696" in boss.get(item["page"]).text
    (english,) = boss.get(QUEUE, headers={"Accept-Language": "en"}).json()["results"]
    assert "critical" in english["sightings"][0]["reasons"][0]

    colleague = as_user(member("colleague"))
    for text in "青墩变电站#1主变压器油箱冒烟", "菱塘变1号主变油箱冒烟", "青墩变2号主变油箱冒烟":
        talk(colleague, text)
    assert [len(each["sightings"]) for each in queue(boss)] == [2, 1, 1]

    talk(me, "不对，是漏油，每3秒一滴，油位正常", conversation=chat)
    *smoking, corrected = queue(boss)
    assert [len(each["sightings"]) for each in smoking] == [1, 1, 1]
    assert (corrected["level"], proposed("chat")) == (
        "严重",
        {("defect_level", "严重"), ("defect_type", "渗漏")},
    )


def test_taking_it_back_leaves_it_for_a_supervisor_to_dismiss(me, boss):
    chat = uuid4()
    (draft,) = talk(me, SMOKE, conversation=chat)
    report = submit(me, draft).json()
    talk(me, "看错了，没有冒烟", conversation=chat)
    (item,) = queue(boss)
    assert item["is_critical"] and item["events"][-1]["note"] == "看错了，没有冒烟"
    assert code(rule(me, item, "dismiss", note="误报")) == (403, "permission_denied")
    assert code(decide(boss, report, "close")) == (409, "conflict")
    assert code(rule(boss, item, "dismiss")) == (400, "reason_required")
    assert rule(boss, item, "dismiss", note="水汽").json()["status"] == "dismissed"
    assert (queue(boss), Report.objects.get().status) == ([], "closed")
    assert told(me, chat)["words"][0]["note"] == "水汽"


def test_a_question_an_override_and_the_way_to_closed(me, boss):
    chat = uuid4()
    (draft,) = talk(me, SMOKE, conversation=chat)
    (item,) = queue(boss)
    assert told(me, chat)["seen_by"] is None
    rule(boss, item, "acknowledge")
    assert told(me, chat)["seen_by"] == "supervisor"
    asked = rule(boss, item, "ask", note="什么颜色？").json()
    assert told(me, chat)["words"][0]["note"] == "什么颜色？"
    assert rule(me, item, "answer", note="白色").status_code == 204
    assert code(rule(me, item, "answer", note="白色")) == (409, "conflict")
    assert code(rule(boss, asked, "confirm")) == (409, "conflict")  # the answer is unread

    (item,) = queue(boss)
    assert code(rule(boss, item, "confirm", level="严重")) == (400, "reason_required")
    assert code(rule(boss, item, "confirm", level="IV", note="x")) == (400, "invalid")
    assert rule(boss, item, "confirm", level="严重", note="是水汽").json()["level"] == "严重"
    assert told(me, chat)["words"][-1]["level"] == "严重"
    assert proposed("supervisor") == {("defect_level", "严重"), ("defect_type", "过热烧损")}
    logged = Event.objects.get(action="override", report=None)
    assert (logged.actor_name, logged.suggested_level, logged.note) == (
        "supervisor",
        "危急",
        "是水汽",
    )
    assert logged.knowledge_version == Assessment.objects.get().reply["knowledge_version"]

    filed = Report.objects.get()
    assert (filed.status, filed.level, (filed.due_at - filed.found_at).days) == (
        "confirmed",
        "严重",
        29,
    )
    details = {"station": "青墩变电站", "level": "严重", "override_reason": "主管改判"}
    assert code(submit(me, draft, **details)) == (409, "conflict")
    report = submit(me, draft, **details, revision=1).json()
    assert (report["status"], queue(boss)) == ("confirmed", [])
    steps = (me, "fix"), (boss, "reopen"), (me, "fix"), (boss, "close")
    statuses = [decide(who, report, step).json()["status"] for who, step in steps]
    assert statuses == ["fixed", "confirmed", "fixed", "closed"]

    for log in Event, Assessment:
        for tamper in (
            log.objects.all().delete,
            log.objects.first().delete,
            log.objects.first().save,
        ):
            with pytest.raises(IntegrityError):
                tamper()


def test_of_two_deciding_at_once_one_wins_and_nobody_decides_their_own(me, boss, as_user, member):
    other = as_user(member("other", "supervisor"))
    talk(me, SMOKE)
    (item,) = queue(boss)
    with ThreadPoolExecutor(2) as threads:
        sent = threads.map(lambda who: rule(who, item, "confirm"), [boss, other])
        won, lost = sorted(sent, key=lambda response: response.status_code)
    assert (won.status_code, code(lost)) == (200, (409, "conflict"))
    assert won.json()["acknowledged_by"] in lost.json()["error"]["message"]
    assert (
        Report.objects.count() == Event.objects.filter(action="confirm", report=None).count() == 1
    )

    talk(boss, SMOKE)
    (own,) = queue(boss)
    for action in "acknowledge", "confirm", "dismiss":
        assert code(rule(boss, own, action, note="x")) == (403, "permission_denied")
    assert f"#{Report.objects.get().pk} " in other.get(own["page"]).text  # the asset's history


def test_forms_failures_and_news_of_a_decided_matter_reach_the_queue(me, boss, monkeypatch):
    chat = uuid4()
    lowered = file_report(
        me, description="主变油箱冒烟", defect_type="过热烧损", override_reason="不大"
    )
    assert [item["level"] for item in queue(boss)] == ["危急"]
    assert proposed("report") == {("defect_level", "严重")}
    assert code(decide(boss, lowered, "confirm")) == (409, "conflict")
    rule(boss, queue(boss)[0], "confirm")
    assert me.get(f"{REPORTS}{lowered['id']}/").json()["level"] == "危急"

    ordinary = file_report(me)
    ruling = {"action": "confirm", "revision": 1, "level": "一般"}
    assert boss.post(ordinary["page"], ruling).status_code == 400
    assert (
        "严重 → 一般" in boss.post(ordinary["page"], ruling | {"note": "已紧固"}, follow=True).text
    )
    assert ("defect_level", "一般") in proposed("supervisor")

    Policy.objects.update(escalate_from={"defect": "严重"})
    (draft,) = talk(me, DECIDED, conversation=chat)
    decide(boss, submit(me, draft).json(), "confirm")
    assert (Escalation.objects.count(), queue(boss)) == (2, [])
    talk(me, "现在成油流了", conversation=chat)
    assert [(x["level"], x["acknowledged_by"]) for x in queue(boss)] == [("危急", None)]

    monkeypatch.setattr(Assessor, "read", lambda *_: 1 / 0)
    me.raise_request_exception = False
    talk(me, "什么都读不了")
    unread = queue(boss)[-1]
    assert unread["description"] == "什么都读不了" and "评估出错" in boss.get(unread["page"]).text
    rule(boss, unread, "confirm", level="一般", note="已电话核实")
    assert Report.objects.latest("id").description == "什么都读不了"


def test_only_a_validated_models_higher_level_reaches_the_queue(inspector, boss, monkeypatch):
    for validated in False, True:
        opinion = no_opinion("pending") | {
            "status": "given",
            "level": "危急",
            "chances": [{"label": "危急", "probability": 0.99}],
            "model": {"validated": validated},
        }
        monkeypatch.setattr(Assessor, "opinions", lambda *_, given=opinion: [given])
        records.file_message(inspector, chat := uuid4(), text=DECIDED, client_id="a", in_chat=True)
        answering.give_opinions([message.pk for message in answering.answer([chat])])
        assert [(x["level"], x["is_critical"]) for x in queue(boss)] == [("严重", True)] * validated


def test_the_queue_is_ordered_by_level_and_read_in_a_fixed_number_of_queries(me, boss):
    def queries():
        with CaptureQueriesContext(connection) as made:
            boss.get("/queue/"), boss.get(QUEUE)
        return len(made)

    Policy.current().rules.create(words="2号", reason="重点设备")
    talk(me, "2号主变油箱漏油，每9秒一滴，油位正常")
    with_one = queries()
    for text in "3号主变油箱冒烟", "2号主变油箱冒烟":
        talk(me, text)
    assert queries() == with_one
    items = queue(boss)
    assert [(x["asset"][0], x["level"]) for x in items] == [
        ("3", "危急"),
        ("2", "危急"),
        ("2", "一般"),
    ]
    assert items[-1]["sightings"][0]["reasons"] == ["重点设备"]

import threading
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError
from django.utils import timezone

from assistant import workers
from assistant.batching import Batcher
from assistant.conversations import answering, queues, records
from assistant.escalations import intake
from assistant.models import Assessment, Escalation, Message, Worker
from assistant.replies.assessor import Assessor
from tests.helpers import DECIDED, OPEN, finish_background_work
from training import runs

SMOKE = "青墩变1号主变油箱冒烟"


def file(user, *texts, conversation=None):
    """Each in a conversation of its own, unless one is named."""
    sent = [records.compose(conversation or uuid4(), x, uuid4().hex, True) for x in texts]
    return [message.conversation_id for message in records.file_messages([(user, m) for m in sent])]


def replies(user):
    return {m.text: records.entry(m)["reply"] for m in records.messages_of(user)}


def test_a_batch_is_what_arrived_during_the_last_one():
    batches, started, go_on = [], threading.Event(), threading.Event()

    def invert(numbers):
        batches.append(numbers)
        started.set()
        go_on.wait()
        return [1 / n if n else ZeroDivisionError() for n in numbers]

    batcher = Batcher(invert, most=3)
    results = [batcher.submit(1)]
    started.wait()
    results += [batcher.submit(n) for n in (2, 0, 4, 5)]
    assert batcher.idle_seconds == 0
    go_on.set()
    assert isinstance(results.pop(2).exception(), ZeroDivisionError)
    assert [result.result() for result in results] == [1, 0.5, 0.25, 0.2]
    assert batches == [[1], [2, 0, 4], [5]]


def test_one_transaction_files_resends_and_refusals_each_as_if_alone(inspector, stranger):
    chat = uuid4()
    sent = [(inspector, "一", "a"), (inspector, "一", "a"), (inspector, "二", "a")]
    sent += [(stranger, "三", "b"), (inspector, "四", "c")]
    filed = records.file_messages([(u, records.compose(chat, x, id, True)) for u, x, id in sent])
    outcomes = [getattr(each, "code", None) or each.seq for each in filed]
    assert outcomes == [1, 1, "client_id_reused", "not_found", 2]
    assert list(Message.objects.order_by("seq").values_list("text", flat=True)) == ["一", "四"]


def test_a_reply_does_not_depend_on_its_batch(small_site, inspector, stranger):
    runs.train(small_site, runs.FAST)
    texts = [DECIDED, OPEN, SMOKE, "你好", "消弧线圈渗油；2号主变油箱锈蚀"]
    answering.answer(file(inspector, *texts))
    for conversation in file(stranger, *texts):
        answering.answer([conversation])
    assert replies(inspector) == replies(stranger)
    assert replies(inspector)[OPEN]["findings"][0]["model_words"]


def test_of_two_processes_that_answer_at_once_one_stores(inspector, monkeypatch):
    chats, add_types = file(inspector, SMOKE), Assessor.add_types

    def be_overtaken(*args):
        monkeypatch.setattr(Assessor, "add_types", add_types)
        answering.answer(chats, with_models=False)

    monkeypatch.setattr(Assessor, "add_types", be_overtaken)
    assert answering.answer(chats) == []
    assert not Assessment.objects.get().with_models
    assert Escalation.objects.get().events.count() == 1


def test_a_bad_message_fails_alone_and_an_outage_fails_none(inspector, monkeypatch):
    chats, store = file(inspector, SMOKE, OPEN), intake.from_assessment

    def raising(error):
        def from_assessment(policy, assessment):
            if assessment.reply.get("text") == OPEN:
                raise error
            store(policy, assessment)

        monkeypatch.setattr(intake, "from_assessment", from_assessment)

    raising(OperationalError("the disk is full"))
    with pytest.raises(OperationalError):
        answering.answer(chats)
    assert replies(inspector) == {SMOKE: None, OPEN: None}
    assert not Escalation.objects.exists()

    raising(KeyError())
    answering.answer(chats)
    assert replies(inspector)[SMOKE]["level"] == "危急"
    assert replies(inspector)[OPEN]["error"]["code"] == "assessment_failed"
    assert Escalation.objects.count() == 2


def test_with_no_worker_alive_the_web_process_does_not_wait(inspector):
    file(inspector, SMOKE)
    queues.stand_in()
    assert replies(inspector)[SMOKE]["level"] == "危急"


def test_the_web_process_stands_in_and_the_models_follow(small_site, inspector):
    runs.train(small_site, runs.FAST)
    file(inspector, SMOKE)
    workers.beat("busy", ["assess"])
    queues.stand_in()
    assert replies(inspector) == {SMOKE: None}  # a worker still has time

    Message.objects.update(sent_at=timezone.now() - queues.OVERDUE)
    queues.stand_in()
    alone = replies(inspector)[SMOKE]
    assert (alone["level"], alone["type_model"]) == ("危急", None)
    assert "只依据标准" in alone["notices"][0] and Escalation.objects.get().is_critical

    queues.catch_up()
    finish_background_work()
    later = replies(inspector)[SMOKE]
    assert later["findings"][0]["confidence"] and later["opinion"]["status"] != "pending"
    assert "只依据标准" not in "".join(later["notices"])
    assert Assessment.objects.get().reply["type_model"] is None
    assert Escalation.objects.get().events.count() == 1


def test_a_silent_worker_is_not_alive(small_site):
    for name in "quiet", "busy":
        workers.beat(name, ["assess"])
    Worker.objects.filter(name="quiet").update(seen_at=timezone.now() - timedelta(minutes=1))
    assert [(w.name, w.knowledge_version) for w in workers.alive()] == [
        ("busy", small_site.version)
    ]

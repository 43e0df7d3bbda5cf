import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from knowledge.errors import Refused
from tests.helpers import DECIDED, quietly
from training.labelling import deciding, labels, ordering, ranking
from training.labelling.texts import family, fingerprint
from training.models import Example, LabelChange, Proposal, Task
from training.proposals import propose
from training.retraining.datasets import gather


def queue_of(label_set):
    return list(deciding.waiting(label_set).values_list("text", "reason", "suggestion"))


def test_a_proposal_trains_only_once_it_is_approved(site, admin_user):
    def trained():
        return [(row.text, row.label) for row in gather(site, example.label_set).rows]

    for label, source in [("危急", "supervisor"), ("危急", "supervisor"), ("一般", "chat")]:
        example = propose(DECIDED, Task.DEFECT_LEVEL, label, source=source, user=admin_user).example
    assert (queue_of(example.label_set), trained()) == ([(DECIDED, "proposed", "危急")], [])
    assert deciding.accept_suggestions(Example.objects.all(), admin_user) == 1
    assert list(Proposal.objects.values_list("status", flat=True)) == ["approved", "declined"]
    propose(DECIDED, Task.DEFECT_LEVEL, "一般", source="chat", user=admin_user)
    assert queue_of(example.label_set) == []
    propose(DECIDED, Task.DEFECT_LEVEL, "严重", source="report", user=admin_user)
    assert queue_of(example.label_set) == [(DECIDED, "proposed", "严重")]
    assert trained() == [(DECIDED, "危急")]


def test_of_two_admins_the_second_is_told(hazards, admin_client):
    example, url = (
        hazards.examples.filter(label="消防")[0],
        reverse("admin:training_decide", args=[hazards.key]),
    )
    answers = [
        admin_client.post(url, {"id": example.pk, "seen": "消防", "label": label}).status_code
        for label in ("absent", "电气", "机械")
    ]
    example.refresh_from_db()
    assert (answers, example.label) == ([409, 200, 409], "电气")


def test_the_queue_finds_wrong_labels_and_puts_close_calls_first(site, hazards, load):
    load(hazards, [("库房灭火器损坏", ""), ("灭火器插座", ""), ("走廊砂轮损坏", "电气")])
    ordering.order(site, hazards, quietly)
    queue = queue_of(hazards)
    assert [text for text, *_ in queue] == ["灭火器插座", "走廊砂轮损坏", "库房灭火器损坏"]
    assert [rest for _, *rest in queue[1:]] == [["suspect", "机械"], ["unsure", "消防"]]

    assert deciding.accept_suggestions(hazards.examples.all(), None) == 2
    (suspect,) = deciding.waiting(hazards)
    deciding.approve(suspect, "电气", None, seen="电气")
    ordering.order(site, hazards, quietly)
    assert queue_of(hazards) == []


def test_a_batch_does_not_repeat_itself():
    texts = ranking.vectorise(["电线老化", "电线老化了", "齿轮裸露"], {})
    logits = np.array([[0, 0], [0, 0.01], [0, 0.1]])
    assert ranking.most_instructive(texts, logits).tolist() == [0, 2, 1]


def test_ordering_raises_what_the_standard_disputes_and_spares_proposals(site, load):
    levels = labels.built_in(site, Task.DEFECT_LEVEL)
    load(levels, [(DECIDED, "一般")])
    propose("2号主变有怪声", Task.DEFECT_LEVEL, "危急", source="chat", user=None)
    ordering.order(site, levels, quietly)
    assert queue_of(levels) == [
        ("2号主变有怪声", "proposed", "危急"),
        (DECIDED, "disagrees", "严重"),
    ]


def test_a_stale_queue_is_ordered_once(
    hazards, admin_client, commands, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            admin_client.get(reverse("admin:training_queue", args=[hazards.key]))
    assert commands == [("order_queue", hazards.key, "--background")]


def test_labels_are_renamed_merged_and_retired_with_history(site, hazards, load, admin_client):
    def edit(label, **changes):
        url = reverse("admin:training_label_change", args=[hazards.labels.get(name=label).pk])
        return admin_client.post(url, {"name": label, **changes})

    def trained():
        return {row.label for row in gather(site, hazards).rows}

    assert "请合并" in edit("消防", name="电气").text
    edit("消防", name="防火")
    edit("机械", into=hazards.labels.get(name="电气").pk)
    admin_client.post(
        reverse("admin:training_label_add"), {"label_set": hazards.key, "name": "其他"}
    )
    assert (labels.in_use(hazards.key), trained()) == (["电气", "防火", "其他"], {"电气", "防火"})
    assert load(hazards, [("起火", "消防")]).added[0].label == "防火"
    edit("防火", name="消防", retired="on")
    assert trained() == {"电气"}
    assert "已停用" in load(hazards, [("冒烟", "防火")]).errors[0][1]
    edit("消防")
    assert trained() == {"电气", "消防"}
    assert list(LabelChange.objects.values_list("action", "label", "became", "examples"))[3:] == [
        ("renamed", "消防", "防火", 48),
        ("merged", "机械", "电气", 48),
        ("added", "其他", "", 0),
        ("renamed", "防火", "消防", 49),
        ("retired", "消防", "", 49),
        ("restored", "消防", "", 49),
    ]


def test_levels_are_the_standards(site):
    levels = labels.built_in(site, Task.DEFECT_LEVEL)
    with pytest.raises(Refused):
        labels.add(levels, "特急", None)
    with pytest.raises(Refused):
        labels.set_retired(levels.labels.get(name="危急"), True, None)


def test_a_reading_tells_texts_apart_and_a_unit_number_does_not():
    assert fingerprint("ＳＦ6 壓力低") == fingerprint("sf6压力低")
    assert family("1号主变，漏油") == family("#2主变漏油。")
    assert family("压力0.15") != family("压力01.5")


def test_lists_take_as_many_queries_however_many_examples(site, hazards, admin_client, admin_user):
    names = "example", "label", "labelset", "labelchange", "proposal", "run"
    urls = [reverse(f"admin:training_{name}_changelist") for name in names]
    urls.append(reverse("admin:training_queue", args=[Task.DEFECT_LEVEL]))

    def counts(texts):
        for text in texts:
            propose(text, Task.DEFECT_LEVEL, "危急", source="chat", user=admin_user)
        found = []
        for url in urls:
            admin_client.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert admin_client.get(url).status_code == 200
            found.append(len(queries))
        return found

    few = counts(["漏油"])
    assert counts([f"油温{n}度" for n in range(30)]) == few
    assert max(few) < 30

import json
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from classifiers.svm import Svm
from knowledge.errors import Refused
from training import runs
from training.labelling import deciding, labels
from training.models import Example, LabelSet, Run, Task
from training.retraining import comparison, datasets, generated, promotion, schedule
from training.retraining.comparison import Case
from training.shelf import folder_of, result_of
from training.versions import served, serving_run


def answer(pack, label_set, text):
    return served(pack, label_set.key).rank([text])[0][0][0]


def test_promotion_and_rollback_change_the_answer(site, hazards, retrain, load):
    first, text = retrain(promote=True), "叉车超速"
    before = answer(site, hazards, text)
    load(hazards, [(text + place, "车辆") for place in "东南西北中上下里外"])
    second, rival = retrain(), retrain()
    assert (second.status, answer(site, hazards, text)) == ("candidate", before)
    assert {row[-1] for row in result_of(second)["changed"]} == {"车辆"}
    promotion.promote(second, None)
    assert answer(site, hazards, text) == "车辆"
    with pytest.raises(Refused, match="已经换了"):
        promotion.promote(rival, None)
    promotion.roll_back(second, None)
    assert (serving_run(hazards.key), answer(site, hazards, text)) == (first, before)
    with pytest.raises(Refused, match="不是在用"):
        promotion.roll_back(second, None)
    (folder_of(second) / "weights.safetensors").write_bytes(b"")
    with pytest.raises(Refused, match="已损坏"):
        promotion.promote(second, None)


def test_a_worse_candidate_is_refused(hazards, retrain, admin_client):
    first = retrain(promote=True)
    hazards.labels.filter(name="消防").update(critical=True)
    hazards.examples.filter(part="train", label="消防").update(label="电气")
    with pytest.raises(CommandError, match=r"worse overall.*more critical cases"):
        call_command("train", task="hazards", model="svm")
    url = reverse("admin:training_act", args=[Run.objects.latest("id").pk])
    assert "不如在用模型" in admin_client.post(url, {"action": "promote"}, follow=True).text
    assert serving_run(hazards.key) == first


def part(*outcomes):
    """Each outcome is a count, and a true label followed by the candidate's and the serving's."""
    cases = [Case("", truth, (a, 1.0), (b, 1.0)) for n, (truth, a, b) in outcomes for _ in range(n)]
    return comparison.summarise(cases, {"C": 1, "D": 2})


@pytest.mark.parametrize(
    ("real", "made", "real_alone", "shortfalls"),
    [
        ([(5, "AAB"), (1, "CAC")], [(1, "AAA")], False, ["misses"]),
        ([(5, "AAB"), (1, "DCD")], [(1, "AAA")], False, ["misses"]),
        ([(5, "AAB"), (1, "CDC")], [(1, "AAA")], False, []),
        ([(1, "ABA")], [(9, "AAB")], False, ["worse"]),
        ([(1, "AAB")], [(3, "ABA")], False, []),
        ([(1, "AAB")], [(4, "CAC")], False, ["worse", "misses"]),
        ([(1, "AAB")], [(4, "CAC")], True, []),
    ],
)
def test_the_gate(real, made, real_alone, shortfalls):
    parts = {"real": part(*real), "generated": part(*made)}
    assert comparison.shortfalls(parts, real_alone) == shortfalls


@pytest.mark.parametrize(
    ("plain", "critical", "enough"), [(170, 30, True), (169, 30, False), (171, 29, False)]
)
def test_generated_texts_gate_until_there_are_enough_real_ones(plain, critical, enough):
    assert comparison.is_enough("A" * plain + "C" * critical, {"C": 1}) is enough


def test_data_is_checked_and_frozen_and_the_test_part_stays(site, hazards, retrain, load):
    tested = set(hazards.examples.filter(part="test").values_list("text", flat=True))
    load(hazards, [(min(tested) + "！", "其他"), ("地面湿滑", "")])
    hazards.examples.filter(label="其他").update(part="train")
    run = retrain()
    assert run.checks == {"thin": {"其他": 0}, "superseded": 0, "across_split": 1, "waiting": 1}
    deciding.discard(hazards.examples.all(), None)
    frozen = frozen_rows(run)
    assert {text for text, _label, side, _real in frozen if side == "test"} == tested
    assert tested.isdisjoint(served_texts(site, run))


def frozen_rows(run):
    with default_storage.open(datasets.name_of(run.dataset)) as file:
        return json.load(file)


def served_texts(pack, run):
    rows = map(datasets.Row._make, frozen_rows(run))
    train, validation = datasets.Dataset(pack, run.label_set_id, list(rows), {}).split(True)
    return [*train.texts, *validation.texts]


def test_approved_labels_outweigh_generated_ones(site, load):
    generated.refresh(site, Task.JOB_LEVEL)
    twin = Example.objects.filter(part="train")[0]
    load(twin.label_set, [(twin.text, "I")])
    Example.objects.filter(label="I").update(part="train")
    data = datasets.gather(site, twin.label_set)
    assert [row.label for row in data.rows if row.text == twin.text] == ["I"]
    assert list(data.split()[0].labels).count("I") == datasets.REAL_WEIGHT


def test_one_run_at_a_time_and_a_cancelled_one_stops(site, hazards, retrain, monkeypatch):
    run, learn = runs.queue(site, hazards, "svm"), Svm._learn

    def cancel_meanwhile(*arguments):
        with pytest.raises(Refused, match="已有一次训练"):
            runs.queue(site, hazards)
        assert runs.cancel(run)
        learn(*arguments)

    monkeypatch.setattr("training.retraining.watching.SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(Svm, "_learn", cancel_meanwhile)
    assert (runs.execute(site, run).status, folder_of(run).exists()) == ("cancelled", False)
    assert runs.execute(site, run).status == "cancelled"


def test_a_failure_is_readable_and_leaves_the_serving_model(
    hazards, retrain, monkeypatch, admin_client, tmp_path
):
    def full_disk(*args, **kwargs):
        raise OSError("No space left on device")

    first = retrain(promote=True)
    monkeypatch.setattr("classifiers.svm.save_file", full_disk)
    with pytest.raises(OSError, match="No space"):
        retrain(promote=True)
    page = admin_client.get(reverse("admin:training_run_change", args=[first.pk + 1]))
    assert "No space left on device" in page.text
    assert [folder.name for folder in (tmp_path / "files/models").iterdir()] == [first.version]
    assert serving_run(hazards.key) == first


def test_a_network_leaves_its_loss_curve(retrain, settings, tiny_encoder):
    settings.XUNJIAN_ENCODER = [tiny_encoder]
    curves = retrain("ernie-cnn").curves
    for points in curves["steps"], curves["rows"]:
        assert points[-1][1] < points[0][1]


def test_a_served_model_follows_merges_and_retirements(site, hazards, retrain):
    retrain(promote=True)
    fire, power, machines = (hazards.labels.get(name=name) for name in ("消防", "电气", "机械"))
    labels.merge(machines, labels.rename(power, "设备", None), None)
    labels.set_retired(fire, True, None)
    (ranked,) = served(site, hazards.key).rank(["齿轮旁的插座损坏"])
    assert ranked == [("设备", pytest.approx(1, abs=0.05))]


def test_the_schedule_waits_for_its_day_and_for_new_labels(site, hazards, retrain, load):
    retrain(promote=True)
    LabelSet.objects.update(retrain_days=7)
    load(hazards, [("三楼烟感损坏", "消防")])
    assert schedule.queue_due(site) is None
    Run.objects.update(created_at=timezone.now() - timedelta(days=8))
    run = schedule.queue_due(site)
    run.model = "svm"
    assert runs.execute(site, run).status == "candidate"
    Run.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert schedule.queue_due(site) is None

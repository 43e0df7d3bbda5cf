import pytest
from django.core.management import call_command
from django.urls import reverse

from assistant.replies.assessor import Assessor, with_opinion
from knowledge.editing import aliases, publishing
from knowledge.store import current_pack
from tests.helpers import DECIDED, reply_to
from training import runs
from training.labelling import labels
from training.models import Example, Label, Run, Task, WordWeight
from training.versions import knowledge_for, load, served


def test_trains_once_on_examples_that_are_stored_as_generated(small_site):
    (run,) = runs.train(small_site, runs.FAST)
    assert (run.status, run.percent) == (Run.Status.DONE, 100)
    assert set(Example.objects.values_list("origin", flat=True)) == {"generated"}
    model = served(small_site, Task.DEFECT_TYPE).model
    assert model.labels[model.predict(["主变油枕在滴油"]).argmax()] == "渗漏"
    assert runs.train(small_site, runs.FAST) == []


def test_a_run_cut_short_is_marked_and_done_again(small_site):
    labels.built_in(small_site, Task.DEFECT_TYPE).runs.create(first=True, status="running")
    runs.train(small_site, runs.FAST)
    assert [run.status for run in Run.objects.order_by("id")] == ["failed", "done"]


def test_the_first_model_is_fast_and_a_retrain_gives_it_an_encoder(small_site, tiny_encoder):
    (first,) = runs.train(small_site, runs.FAST)
    assert (first.model, first.encoder) == ("auto", "")
    call_command("train", task="defect_type", candidate=True)
    run = Run.objects.latest("id")
    assert (run.model, run.encoder, run.baseline) == ("auto", tiny_encoder, first)
    assert "gcn" in load(small_site, run).members
    assert served(small_site, Task.DEFECT_TYPE).run == first


def test_a_model_outlives_its_pack(small_site):
    (run,) = runs.train(small_site, runs.FAST)
    aliases.add("油箱", "铁壳子", "admin")
    version = publishing.publish("admin")
    assert runs.train(current_pack(), runs.FAST) == []
    reply = Assessor().assess("1号主变铁壳子漏油")[0]
    assert reply["knowledge_version"] == version.name
    assert reply["type_model"]["version"] == run.version
    assert (reply["findings"][0]["part"], reply["findings"][0]["confidence"] > 0.5) == (
        "油箱",
        True,
    )


def test_the_type_model_is_not_told_the_type(pack):
    told = [knowledge_for(pack, task).concepts("主变油箱漏油") for task in Task]
    assert ["渗漏" in concepts for concepts in told] == [False, True, True]


def test_an_admins_keyword_adds_a_type_at_once_and_outlives_a_retrain(small_site, admin_client):
    def type_of(text):
        model = served(small_site, Task.DEFECT_TYPE).model
        return model.labels[model.predict([text]).argmax()]

    runs.train(small_site, runs.FAST)
    assert WordWeight.objects.filter(label="渗漏", edited=False).exists()
    page = reverse("admin:training_wordweight_add")
    refused = admin_client.post(page, {"label": "蜂害", "word": "马蜂窝", "weight": 2})
    assert "weight" in refused.context["adminform"].errors
    admin_client.post(page, {"label": "蜂害", "word": "马蜂窝", "weight": 1})
    assert type_of("主变上有马蜂窝") == "蜂害"
    Run.objects.update(status=Run.Status.ROLLED_BACK)
    assert runs.train(small_site, runs.FAST)
    assert type_of("主变上有马蜂窝") == "蜂害"
    labels.rename(Label.objects.get(name="渗漏"), "泄漏", None)
    finding = Assessor().assess("1号主变油箱漏油")[0]["findings"][0]
    assert finding["confidence"] > finding["runners_up"][0]["probability"]
    assert not WordWeight.objects.filter(label="渗漏").exists()


@pytest.mark.parametrize(
    ("level", "chance", "validated", "escalates"),
    [
        ("危急", 0.9, True, True),
        ("危急", 0.6, True, False),
        ("危急", 0.9, False, False),
        ("一般", 1, True, False),
    ],
)
def test_only_a_validated_and_confident_higher_level_escalates(
    pack, level, chance, validated, escalates
):
    chances = [{"label": level, "probability": chance}]
    opinion = {"level": level, "chances": chances, "model": {"validated": validated}}
    reply = with_opinion(pack, reply_to(pack, DECIDED), opinion)
    assert (reply["level"], reply["escalate"]) == ("严重", escalates)
    assert len(reply["escalation_reasons"]) == escalates

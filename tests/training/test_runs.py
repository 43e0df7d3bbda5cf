import pytest
from django.core.management import call_command
from django.urls import reverse

from training import runs
from training.models import Example, Run, Task, WordWeight
from training.versions import knowledge_for, served


def test_trains_once_on_examples_that_are_stored_as_generated(small_site):
    (run,) = runs.train(small_site, runs.FAST)
    assert (run.status, run.percent) == (Run.Status.DONE, 100)
    assert set(Example.objects.values_list("origin", flat=True)) == {"generated"}
    model = served(small_site, Task.DEFECT_TYPE).model
    assert model.labels[model.predict(["主变油枕在滴油"]).argmax()] == "渗漏"
    assert runs.train(small_site, runs.FAST) == []


def test_a_run_cut_short_is_marked_and_done_again(small_site):
    Run.objects.create(task=Task.DEFECT_TYPE, model="gcn", knowledge_version=small_site.version)
    runs.train(small_site, runs.FAST)
    assert [run.status for run in Run.objects.order_by("id")] == ["failed", "done"]


def test_a_failed_save_leaves_no_folder_and_the_old_model_serves(small_site, monkeypatch, tmp_path):
    (first,) = runs.train(small_site, runs.FAST)

    def full_disk(*args, **kwargs):
        raise OSError("No space left on device")

    monkeypatch.setattr("classifiers.gcn.model.save_file", full_disk)
    with pytest.raises(OSError, match="No space"):
        runs.train(small_site, runs.FAST, again=True)
    assert [folder.name for folder in (tmp_path / "models").iterdir()] == [first.version]
    assert served(small_site, Task.DEFECT_TYPE).run == first


def test_the_first_model_is_fast_and_a_retrain_takes_any_by_name(small_site, tiny_encoder):
    (first,) = runs.train(small_site, runs.FAST)
    assert (first.model, first.encoder) == ("auto", "")
    assert "gcn" in served(small_site, Task.DEFECT_TYPE).model.members
    for name, encoder in [("svm", ""), ("auto", tiny_encoder)]:
        call_command("train", task="defect_type", model=name)
        run = served(small_site, Task.DEFECT_TYPE).run
        assert (run.model, run.encoder) == (name, encoder)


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
    runs.train(small_site, runs.FAST, model="fuzzy", again=True)
    assert type_of("主变上有马蜂窝") == "蜂害"

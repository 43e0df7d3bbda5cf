import pytest

from training import runs
from training.models import Example, Run, Task
from training.versions import served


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

    monkeypatch.setattr("classifiers.gcn.model.write_card", full_disk)
    with pytest.raises(OSError, match="No space"):
        runs.train(small_site, runs.FAST, again=True)
    assert [folder.name for folder in (tmp_path / "models").iterdir()] == [first.version]
    assert served(small_site, Task.DEFECT_TYPE).run == first

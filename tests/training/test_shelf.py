import errno
import os

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import Storage, default_storage
from django.urls import reverse
from filelock import Timeout

from assistant.operations.storage import WholeFiles
from classifiers.base import ModelError
from knowledge.errors import Refused
from training import locks, runs, shelf, versions
from training.models import Run
from training.retraining import promotion


class Bucket(Storage):
    """Like S3, it has no paths on this host."""

    def __init__(self):
        folder = WholeFiles(allow_overwrite=True)
        for name in "open", "save", "listdir", "delete", "exists":
            setattr(self, name, getattr(folder, name))


@pytest.fixture
def bucket(settings):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": f"{__name__}.Bucket"}}


def test_another_host_fetches_a_model_once_and_keeps_few(bucket, site, retrain, settings, tmp_path):
    made = [retrain(promote=True) for _ in range(3)]
    settings.XUNJIAN_HOME = tmp_path / "other-host"
    for run in made:
        model = versions.load(site, run)
        assert model.labels[model.predict(["灭火器损坏"]).argmax()] == "消防"
    assert [shelf.folder_of(run).is_dir() for run in made] == [False, True, True]
    for name in [*shelf.names_under("models")]:
        default_storage.delete(name)
    assert versions.load(site, made[2]).labels == model.labels
    with pytest.raises(ModelError, match="cannot be fetched"):
        versions.load(site, made[0])


def test_old_versions_lose_their_weights_and_keep_their_results(retrain, monkeypatch):
    monkeypatch.setattr(shelf, "KEPT", 2)
    made = [retrain(promote=promote) for promote in (True, True, True, False, False, False)]
    assert [shelf.has(run) for run in made] == [False, True, True, False, True, True]
    assert all(shelf.result_of(run)["parts"] for run in made)
    promotion.roll_back(made[2], None)
    with pytest.raises(Refused, match="丢失"):
        promotion.roll_back(made[1], None)
    assert versions.serving_run(made[1].label_set_id) == made[1]


def test_a_disk_that_fills_while_a_model_is_stored_keeps_no_part_of_it(retrain, monkeypatch):
    first = retrain(promote=True)
    before, room = set(shelf.names_under("")), iter([True, True])

    def sync(file):
        if not next(room, False):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OSError, match="No space"):
        retrain(promote=True)
    assert Run.objects.latest("id").status == "failed"
    with pytest.raises(OSError, match="No space"):
        default_storage.save(f"models/{first}/result.json", ContentFile("half"))
    assert set(shelf.names_under("")) == before
    assert shelf.checksum(first) == first.checksum


def test_a_run_is_failed_once_its_process_is_gone(hazards, admin_client):
    run = hazards.runs.create(status="running", model="svm")
    default_storage.save(f"models/{run}/weights.safetensors", ContentFile("half"))
    page = reverse("admin:training_run_change", args=[run.pk])
    with locks.held("training"):
        with pytest.raises(Timeout), locks.held("training", wait=False):
            pass
        runs.notice_interruptions()
        assert Run.objects.get().status == "running"
    runs.notice_interruptions()
    assert "lack of memory" in admin_client.get(page, headers={"Accept-Language": "en"}).text
    assert (Run.objects.get().status, shelf.has(run)) == ("failed", False)

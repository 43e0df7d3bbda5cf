from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from assistant import tasks, timers, workers
from assistant.models import Message, Worker
from assistant.operations import services
from tests.assistant.filing import talk
from tests.helpers import DECIDED, finish_background_work
from tests.servers import free_port
from training.labelling import labels
from training.models import Run, Task

BEARER = {"Authorization": "Bearer a-token"}


def scraped(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=BEARER).text)
    samples = (sample for family in families for sample in family.samples)
    return {(s.name.removeprefix("xunjian_"), *s.labels.values()): s.value for s in samples}


def test_metrics_are_for_admins_and_the_token(me, client, admin_client, settings):
    for sent in "Bearer ", "Bearer a-token":
        assert me.get("/metrics", headers={"Authorization": sent}).status_code == 401
    settings.XUNJIAN_METRICS_TOKEN = "a-token"
    assert client.get("/metrics", headers={"Authorization": "Bearer é"}).status_code == 401
    assert client.get("/metrics", headers=BEARER).status_code == 200
    assert admin_client.get("/metrics").status_code == 200


def test_metrics_and_the_page_show_what_waits_and_what_is_down(me, client, admin_client, settings):
    talk(me, DECIDED, "2号主变油箱冒烟")
    finish_background_work()
    Message.objects.filter(seq=1).update(due="opinion", sent_at=timezone.now() - timedelta(hours=1))
    for name, queue in ("here@gpu-host", "assess"), ("gone@gpu-host", "train"):
        workers.beat(name, [queue])
    Worker.objects.filter(name__startswith="gone").update(seen_at=timezone.now() - workers.SILENCE)
    settings.XUNJIAN_METRICS_TOKEN = "a-token"
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    found = scraped(client)
    expected = {
        ("messages_total",): 2,
        ("messages_waiting", "opinion"): 1,
        ("longest_wait_seconds", "opinion"): pytest.approx(3600, rel=0.5),
        ("recent_replies", "models"): 1,
        ("escalations", "critical_unseen"): 1,
        ("workers", "assess"): 1,
        ("workers", "train"): 0,
        ("service_up", "storage"): 1,
        ("service_up", "redis"): 0,
    }
    assert {name: found[name] for name in expected} == expected
    page = admin_client.get("/status/", headers={"Accept-Language": "en"}).text
    assert all(said in page for said in ("here@gpu-host", "Down", "The train queue has no worker"))
    assert "gpu-host" not in me.get("/status/").text
    assert client.get("/readyz").status_code == 200


def test_with_no_database_it_is_alive_and_not_ready(db, client, settings):
    def away(*args):
        raise OperationalError

    settings.XUNJIAN_METRICS_TOKEN = "a-token"
    with connection.execute_wrapper(away):
        assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        assert scraped(client) == {("service_up", "database"): 0}


def test_urls_choose_the_services_and_a_wrong_one_is_named(tmp_path, monkeypatch):
    given = services.database("postgresql://me:p%40ss@db/site?sslmode=require", tmp_path, 7)
    assert (given["PASSWORD"], given["OPTIONS"]["sslmode"]) == ("p@ss", "require")
    assert given["OPTIONS"]["pool"]["max_size"] == 7
    with pytest.raises(SystemExit, match="postgres://"):
        services.database("mysql://db/site", tmp_path, 7)
    with pytest.raises(SystemExit, match="s3://"):
        services.storage("ftp://host/folder")
    monkeypatch.delenv("AWS_ACCESS_KEY_ID", raising=False)
    with pytest.raises(SystemExit, match="AWS_ACCESS_KEY_ID"):
        services.storage("s3://bucket/site")


def test_a_worker_that_cannot_see_the_sites_models_does_not_replace_them(small_site, settings):
    labels.built_in(small_site, Task.DEFECT_TYPE).runs.create(status="done")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    with pytest.raises(CommandError, match="XUNJIAN_STORAGE"):
        call_command("worker", "assess")


def test_work_whose_task_was_lost_is_started_again(small_site, monkeypatch):
    started = []
    monkeypatch.setattr(tasks, "start_command", lambda *command: started.append(command))
    monkeypatch.setattr(tasks, "dispatch", lambda task: started.append(task.name))
    first = labels.built_in(small_site, Task.DEFECT_LEVEL).runs.create(status="failed")
    run = labels.built_in(small_site, Task.JOB_LEVEL).runs.create()
    timers._take_up_runs()
    Run.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    timers._take_up_runs()
    assert started == [("train", f"--run={run.pk}", "--background")]
    Run.objects.filter(pk=first.pk).update(status="interrupted")
    timers._take_up_runs()
    assert started[-1] == "train_risk_models"

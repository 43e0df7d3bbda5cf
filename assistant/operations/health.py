"""Which of the site's services answer. Every host sees the same, since none of it is kept here."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Count, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant import tasks, workers
from assistant.models import Message, Worker
from assistant.operations import redis_client
from knowledge.graph.stores import neo4j_state
from training import shelf
from training.models import Task
from training.versions import serving_run

logger = logging.getLogger(__name__)

PATIENCE = 2  # seconds


class Service(NamedTuple):
    key: str
    name: str
    is_up: bool
    remark: str = ""


class Backlog(NamedTuple):
    messages: int = 0
    oldest: timedelta = timedelta()


class Queue(NamedTuple):
    name: str
    workers: int
    tasks: int | None  # waiting in Redis, where that is known


class Health(NamedTuple):
    services: list[Service]
    workers: list[Worker]
    queues: list[Queue]
    backlog: dict[str, Backlog]


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return False
    return True


def survey() -> Health:
    depths: dict[str, int] = {}
    alive = list(workers.alive())
    services = [Service("database", connection.display_name, True)]
    if settings.REDIS_URL:
        lost = _("仍按标准回复和上报，训练和台账核查要等它恢复。")
        services.append(_tried("redis", "Redis", lambda: depths.update(_queue_depths()), lost))
    lost = _("照片、台账和模型文件暂时不能存取。")
    services.append(_tried("storage", _("文件存储"), reach_storage, lost))
    if (state := neo4j_state()) != "off":
        remark = {"down": _("图谱暂由数据库查询。"), "behind": _("正在同步，图谱暂由数据库查询。")}
        services.append(Service("neo4j", "Neo4j", state != "down", remark.get(state, "")))
    queues = [
        Queue(name, sum(name in worker.queues for worker in alive), depths.get(name))
        for name in tasks.QUEUES
    ]
    return Health(services, alive, queues, _backlog())


def _tried(key: str, name: str, reach: Callable[[], object], if_down: str) -> Service:
    try:
        reach()
    except Exception as error:  # each client library has errors of its own
        logger.warning("The %s is unavailable: %s", key, error)
        return Service(key, name, False, if_down)
    return Service(key, name, True)


def _queue_depths() -> dict[str, int]:
    redis = redis_client.client(PATIENCE)
    return {name: int(redis.llen(name)) for name in tasks.QUEUES}


def reach_storage() -> None:
    """A share that is not mounted looks like an empty folder, so this looks for a model in it."""
    if (run := serving_run(Task.DEFECT_TYPE)) and not shelf.has(run):
        raise FileNotFoundError(f"The storage lacks the model {run}")


def _backlog() -> dict[str, Backlog]:
    dues = Message.Due.CARD, Message.Due.OPINION
    rows = Message.objects.filter(due__in=dues).values_list("due")
    found = {
        due: Backlog(count, timezone.now() - oldest)
        for due, count, oldest in rows.annotate(Count("pk"), Min("sent_at"))
    }
    return {due.value: found.get(due, Backlog()) for due in dues}

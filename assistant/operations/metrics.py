"""Prometheus metrics. They are read from the records, so any web process gives the whole site's."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from assistant.models import Delivery, Escalation, Message
from assistant.operations import health
from knowledge.store import current_pack
from training.models import Run, Task
from training.versions import serving_run

RECENT = timedelta(minutes=5)
MOST_TIMED = 5000
QUANTILES = 0.5, 0.95, 0.99


class Site(Collector):
    def collect(self) -> Iterable[Metric]:
        if not health.database_answers():
            return [_services({"database": False})]
        return [*_stack(health.survey()), *_replies(), *_supervision(), *_versions()]


def _services(states: Mapping[str, bool]) -> Metric:
    return _gauge("service_up", "Whether it answers.", "service", states)


def _stack(now: health.Health) -> Iterator[Metric]:
    yield _services({service.key: service.is_up for service in now.services})
    counts = {queue.name: queue.workers for queue in now.queues}
    yield _gauge("workers", "Workers that are alive.", "queue", counts)
    depths = {queue.name: queue.tasks for queue in now.queues if queue.tasks is not None}
    yield _gauge("queue_depth", "Tasks that wait in Redis.", "queue", depths)
    waiting = {due: each.messages for due, each in now.backlog.items()}
    yield _gauge("messages_waiting", "For a card or an opinion.", "due", waiting)
    ages = {due: each.oldest.total_seconds() for due, each in now.backlog.items()}
    yield _gauge("longest_wait_seconds", "Of the messages that wait.", "due", ages)
    described = {(each.name, each.device, each.knowledge_version): 1 for each in now.workers}
    yield _gauge("worker_info", "Each worker.", "worker device knowledge", described)


def _replies() -> Iterator[Metric]:
    yield CounterMetricFamily("xunjian_messages", "Messages received.", Message.objects.count())
    recent = Message.objects.filter(
        due__in=Message.Due.values,  # so that the index on both is used
        sent_at__gte=timezone.now() - RECENT,
        assessment__isnull=False,
    )
    times = recent.order_by("-sent_at").values_list("sent_at", "assessment__created_at")
    waits = sorted((stored - sent).total_seconds() for sent, stored in times[:MOST_TIMED])
    quantiles = {str(share): waits[int(share * len(waits))] for share in QUANTILES if waits}
    yield _gauge("reply_seconds", "To a stored card, in the last 5 minutes.", "quantile", quantiles)
    made = recent.aggregate(
        models=Count("pk", filter=Q(assessment__with_models=True)),
        standards_alone=Count("pk", filter=Q(assessment__with_models=False)),
    )
    yield _gauge("recent_replies", "Cards in the last 5 minutes.", "by", made)


def _supervision() -> Iterator[Metric]:
    pending = Escalation.objects.filter(status__in=Escalation.PENDING, is_sample=False)
    counts = pending.aggregate(
        pending=Count("pk"),
        overdue=Count("pk", filter=Q(due_at__lt=timezone.now())),
        critical_unseen=Count("pk", filter=Q(is_critical=True, acknowledged_by=None)),
    )
    yield _gauge("escalations", "Those that are not decided.", "state", counts)
    unsent = Delivery.Status.WAITING, Delivery.Status.FAILED
    counts = {str(status): Delivery.objects.filter(status=status).count() for status in unsent}
    yield _gauge("notifications", "Emails and webhook calls not sent.", "status", counts)


def _versions() -> Iterator[Metric]:
    counts = dict.fromkeys(Run.Status.values, 0)
    counts.update(Run.objects.values_list("status").annotate(Count("pk")))
    yield _gauge("training_runs", "Training runs.", "status", counts)
    runs = filter(None, map(serving_run, Task))
    served = {(run.label_set_id, run.version, run.model, run.encoder): 1 for run in runs}
    yield _gauge("model_info", "The models in service.", "task version model encoder", served)
    yield _gauge("knowledge_info", "The pack in force.", "version", {current_pack().version: 1})


def _gauge(name: str, meaning: str, labels: str, values: Mapping) -> Metric:
    gauge = GaugeMetricFamily(f"xunjian_{name}", meaning, labels=labels.split())
    for key, value in values.items():
        gauge.add_metric([key] if isinstance(key, str) else key, value)
    return gauge

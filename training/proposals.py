"""Corrections from the field, which wait for an admin's approval."""

from django.contrib.auth.models import User
from django.db import transaction

from knowledge.store import current_pack
from training.labelling import labels
from training.labelling.texts import fingerprint, part_for
from training.models import Example, Proposal, Task

Origin = Example.Origin
# The ordering gives the rest of the queue priorities of 1 or less.
PRIORITY: dict[str, int] = {Origin.CHAT: 2, Origin.REPORT: 2, Origin.SUPERVISOR: 3}
ALL_TRAIN_BELOW = 50  # real texts; a handful would teach more than they could measure


@transaction.atomic
def propose(text: str, task: str, label: str, *, source: str, user: User | None) -> Proposal:
    """Saying the same thing twice proposes it once. An approved label stands meanwhile."""
    label_set, text = labels.built_in(current_pack(), Task(task)), text.strip()
    label = labels.current_names(task).get(label) or label
    real = label_set.examples.filter(knowledge_version="")
    is_early = real[:ALL_TRAIN_BELOW].count() < ALL_TRAIN_BELOW
    part = Example.Part.TRAIN if is_early else part_for(text)
    example, _is_new = real.get_or_create(
        label_set=label_set,
        fingerprint=fingerprint(text),
        defaults={"text": text, "origin": source, "part": part},
    )
    is_news = label != example.label or example.reason == Example.Reason.PROPOSED
    status = Proposal.Status.WAITING if is_news else Proposal.Status.APPROVED
    proposal, is_new = example.proposals.get_or_create(
        label=label,
        source=source,
        user=user,
        defaults={"task": task, "text": text, "status": status},
    )
    if is_new and is_news:  # an inspector's word does not displace a supervisor's
        real.filter(pk=example.pk, priority__lte=PRIORITY[source]).update(
            reason=Example.Reason.PROPOSED, suggestion=label, priority=PRIORITY[source]
        )
    return proposal

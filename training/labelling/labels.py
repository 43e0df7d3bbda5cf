"""Label sets, and the changes that an admin makes to their labels."""

from functools import lru_cache

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge.errors import Refused
from knowledge.pack import DEFECT, JOB, Pack, Scale
from training.models import Label, LabelChange, LabelSet, Proposal, Task, WordWeight
from training.models.labels import LONGEST_LABEL

Action = LabelChange.Action
KIND_OF_LEVELS: dict[str, str] = {Task.DEFECT_LEVEL: DEFECT, Task.JOB_LEVEL: JOB}


def scale_of(pack: Pack, key: str) -> Scale | None:
    return pack.scales[KIND_OF_LEVELS[key]] if key in KIND_OF_LEVELS else None


def built_in(pack: Pack, task: str) -> LabelSet:
    """A task's label set, with every label that the pack has."""
    label_set, _is_new = LabelSet.objects.get_or_create(key=task, defaults={"name": task})
    scale = scale_of(pack, task)
    known = set(label_set.labels.values_list("name", flat=True))
    missing = [
        Label(label_set=label_set, name=name, critical=bool(scale and scale.escalates(name)))
        for name in (scale.levels if scale else dict.fromkeys(pack.types.values()))
        if name not in known
    ]
    Label.objects.bulk_create(missing, ignore_conflicts=True)
    return label_set


def all_sets(pack: Pack) -> list[LabelSet]:
    if LabelSet.objects.filter(key__in=Task.values).count() < len(Task):
        for task in Task:
            built_in(pack, task)
    return list(LabelSet.objects.all())


def find_set(pack: Pack, name: str) -> LabelSet | None:
    return next((s for s in all_sets(pack) if name in (s.key, s.name, str(s))), None)


def in_use(key: str) -> list[str]:
    labels = Label.objects.filter(label_set=key, became=None, retired=False)
    return list(labels.values_list("name", flat=True))


def current_names(key: str) -> dict[str, str | None]:
    """What each name that the set ever had is called now; None if that label is retired."""
    labels = Label.objects.filter(label_set=key).values_list("id", "name", "became", "retired")
    now = {id: None if retired else name for id, name, _became, retired in labels}
    return {name: now[became or id] for id, name, became, _retired in labels}


def severities(pack: Pack, key: str) -> dict[str, int]:
    """The critical labels. An answer of lower severity than the true label's is a miss."""
    if scale := scale_of(pack, key):
        return {level: scale.rank(level) + 1 for level in scale.levels if scale.escalates(level)}
    critical = Label.objects.filter(label_set=key, critical=True, became=None)
    return dict.fromkeys(critical.values_list("name", flat=True), 1)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    return " ".join(normalise(name).text.split())


def note_changes(key: str, count: int = 1) -> None:
    LabelSet.objects.filter(key=key).update(changes=F("changes") + count)


@transaction.atomic
def add(label_set: LabelSet, name: str, user: User | None) -> Label:
    label = Label.objects.create(label_set=label_set, name=checked_name(label_set, name))
    _record(label, Action.ADDED, user)
    return label


@transaction.atomic
def rename(label: Label, name: str, user: User | None) -> Label:
    name = checked_name(label.label_set, name, label)
    if name == label.name:
        return label
    state = {"critical": label.critical, "retired": label.retired, "became": None}
    heir, _is_new = Label.objects.update_or_create(
        label_set=label.label_set, name=name, defaults=state
    )
    _hand_over(label, heir, Action.RENAMED, user)
    return heir


@transaction.atomic
def merge(label: Label, into: Label, user: User | None) -> None:
    _check_open(label.label_set)
    if into == label or into.label_set != label.label_set or into.retired or into.became_id:
        raise Refused(_("只能并入同一标签集里另一个在用的标签。"))
    if label.critical:
        Label.objects.filter(pk=into.pk).update(critical=True)
    _hand_over(label, into, Action.MERGED, user)


@transaction.atomic
def set_retired(label: Label, retired: bool, user: User | None) -> None:
    """A retired label keeps its examples, but they do not train and no model answers with it."""
    _check_open(label.label_set)
    if Label.objects.filter(pk=label.pk, retired=not retired).update(retired=retired):
        examples = label.label_set.examples.filter(label=label.name).count()
        _record(label, Action.RETIRED if retired else Action.RESTORED, user, examples=examples)


def checked_name(label_set: LabelSet, name: str, label: Label | None = None) -> str:
    """The name, if it is free for a new label or for `label`, which may take back an old one."""
    _check_open(label_set)
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_LABEL:
        raise Refused(_("标签要有 1 到 %(most)s 个字。") % {"most": LONGEST_LABEL})
    for other in label_set.labels.select_related("became"):
        if folded(other.name) == folded(name) and (other.became or other) != label:
            message = _("“%(name)s”是标签“%(label)s”现在或以前的名称。如果是同一类，请合并。")
            raise Refused(message % {"name": name, "label": other.became or other})
    return name


def _check_open(label_set: LabelSet) -> None:
    if label_set.key in KIND_OF_LEVELS:
        raise Refused(_("等级由标准规定，不能增删或改名。"))


def _hand_over(label: Label, heir: Label, action: str, user: User | None) -> None:
    if not Label.objects.filter(pk=label.pk, became=None).update(became=heir):
        raise Refused(_("这个标签刚被别人改过，请刷新后再试。"))
    label.former.update(became=heir)
    old, examples = label.name, label.label_set.examples
    moved = examples.filter(label=old).update(label=heir.name)
    examples.filter(suggestion=old).update(suggestion=heir.name)
    examples.filter(guess=old).update(guess=heir.name)
    Proposal.objects.filter(task=label.label_set_id, label=old).update(label=heir.name)
    if label.label_set_id == Task.DEFECT_TYPE:
        _move_word_weights(old, heir.name)
    _record(label, action, user, became=heir.name, examples=moved)


def _move_word_weights(old: str, new: str) -> None:
    """Where both labels weigh a word, an edited weight wins, and then the surviving label's."""
    ours, theirs = (WordWeight.objects.filter(label=name) for name in (old, new))
    theirs.filter(edited=False, word__in=ours.filter(edited=True).values("word")).delete()
    ours.filter(word__in=theirs.values("word")).delete()
    ours.update(label=new)


def _record(
    label: Label, action: str, user: User | None, became: str = "", examples: int = 0
) -> None:
    LabelChange.objects.create(
        label_set=label.label_set,
        action=action,
        label=label.name,
        became=became,
        examples=examples,
        user=user,
    )
    note_changes(label.label_set_id, examples)

"""Changing which model is served. Every worker reads that from the database, for each message."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from knowledge.errors import Refused
from training.labelling.labels import current_names
from training.models import LabelSet, Promotion, Run, Task
from training.shelf import checksum, result_of
from training.versions import serving_run
from training.word_weights import list_learned

PROMOTABLE = (Run.Status.CANDIDATE, Run.Status.ROLLED_BACK)


def objections(run: Run) -> list[str]:
    """Why the run may not be promoted now."""
    if run.status not in PROMOTABLE:
        return [_("只有训练完成且未上线的模型才能上线。")]
    worded = {
        "worse": _("候选模型总体上不如在用模型。"),
        "misses": _("候选模型漏判的危急情形比在用模型多。"),
    }
    found = [worded[name] for name in run.shortfalls]
    if run.baseline != serving_run(run.label_set_id):
        found.append(_("比较之后，在用模型已经换了。请重新训练。"))
    return found


def promote(run: Run, user: User | None) -> None:
    _check_whole(run)
    with transaction.atomic():
        _take_turn(run)
        if found := objections(run):
            raise Refused(" ".join(found))
        _switch(run, Run.Status.DONE, user)


def roll_back(run: Run, user: User | None) -> None:
    """Serve again the model that this one replaced."""
    if not run.baseline:
        raise Refused(_("没有更早的模型可以回退。"))
    _check_whole(run.baseline)
    with transaction.atomic():
        _take_turn(run)
        if run != serving_run(run.label_set_id):
            raise Refused(_("这个模型已不是在用模型。"))
        _switch(run, Run.Status.ROLLED_BACK, user)


def _check_whole(run: Run) -> None:
    if run.checksum and checksum(run) != run.checksum:
        raise Refused(_("模型 %(version)s 的文件已损坏或丢失。") % {"version": run.version})


def _take_turn(run: Run) -> None:
    LabelSet.objects.select_for_update().get(pk=run.label_set_id)
    run.refresh_from_db()


def _switch(run: Run, status: str, user: User | None) -> None:
    run.status = status
    run.save(update_fields=["status"])
    Promotion.objects.create(run=run, is_rollback=status != Run.Status.DONE, user=user)
    if run.label_set_id == Task.DEFECT_TYPE and (serving := serving_run(run.label_set_id)):
        names, words = current_names(run.label_set_id), result_of(serving).get("words", {})
        list_learned({names.get(label) or label: weights for label, weights in words.items()})

"""Storing the examples that are generated from the pack."""

from django.db import transaction

from knowledge.pack import DEFECT, Pack
from training.generation import generate
from training.labelling import labels
from training.labelling.texts import fingerprint
from training.models import Example, Task

TYPE_ROUNDS = 2  # the fast models are cheap, so they see each criterion in several wordings


def refresh(pack: Pack, task: Task) -> None:
    """Make the task's generated examples anew, if they came from another pack."""
    label_set = labels.built_in(pack, task)
    stored = label_set.examples.filter(origin=Example.Origin.GENERATED)
    if stored.filter(knowledge_version=pack.version).exists():
        return
    is_type, names = task == Task.DEFECT_TYPE, labels.current_names(task)
    made = generate(pack, labels.KIND_OF_LEVELS.get(task, DEFECT), TYPE_ROUNDS if is_type else 1)
    fresh = [
        Example(
            label_set=label_set,
            text=example.text,
            fingerprint=fingerprint(example.text),
            label=names.get(label) or label,
            origin=Example.Origin.GENERATED,
            part=example.part,
            criterion=example.criterion.id,
            knowledge_version=pack.version,
        )
        for example in made
        if (label := pack.type_of(example.subject) if is_type else example.level)
    ]
    with transaction.atomic():
        stored.delete()
        Example.objects.bulk_create(fresh, 2000, ignore_conflicts=True)

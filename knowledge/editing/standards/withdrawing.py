"""Taking a standard out of the pack."""

import json
from collections.abc import Iterator

from django.utils.translation import gettext as _

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import drafts
from knowledge.editing.entries import TERM_GROUPS, Address, Edit, Entries
from knowledge.editing.standards.deciding import discard
from knowledge.facts import RATIO
from knowledge.models import Change, KnowledgeVersion
from knowledge.pack import TABLES, Pack, standard_of, standards_in

FACTS = "facts", "facts"
BROUGHT_INTO = [*TERM_GROUPS, ("things", "counts_as"), ("equipment",), FACTS]


def withdraw(name: str, author: str) -> list[Change]:
    """Its rows go, with the words and facts that it brought and that nothing else uses."""
    pack, draft = drafts.pack(), drafts.entries()
    if name not in (known := standards_in(draft.content)):
        message = _("没有名为“%(name)s”的标准。现有：%(known)s")
        raise PackError(message % {"name": name, "known": ", ".join(known)})
    edits = [
        Edit((table, row["id"]), row, None)
        for table in TABLES
        for row in pack.content.get(table, [])
        if standard_of(pack.content, row) == name
    ]
    used, brought = _used_by_others(pack, name), _brought_by(name)
    edits += (Edit(at, draft.get(at), None) for at in brought if at[-1] not in used)
    edits += (e for e in _measures_kept(pack, draft, used) if e.address not in brought)
    changes = drafts.make(edits, author, origin=Change.Origin.WITHDRAWAL, standard=name)
    discard(name, author)
    return changes


def _used_by_others(pack: Pack, name: str) -> set[str]:
    used: set[str] = set()
    for subject in pack.subjects:
        if subject.standard != name:
            used.update(subject.things, subject.facts, [subject.equipment, subject.phenomenon])
            used.update(term for word in subject.symptoms for term in word.terms)
    return used


def _brought_by(name: str) -> dict[Address, None]:
    starter = Entries(store.starter_at(KnowledgeVersion.objects.values_list("starter")[0][0]))
    changes = Change.objects.filter(standard=name).exclude(needs_json="{}")
    found: dict[Address, None] = {}
    for needs in map(json.loads, changes.values_list("needs_json", flat=True).distinct()):
        for group in BROUGHT_INTO:
            added = needs
            for key in group:
                added = added.get(key, {})
            found |= {(*group, term): None for term in added}
    return {address: None for address in found if starter.get(address) is None}


def _measures_kept(pack: Pack, draft: Entries, used: set[str]) -> Iterator[Edit]:
    """A fact learns its unit from the rows that use it, and the next standard may need it."""
    for name, fact in pack.facts.items():
        entry = draft.get((*FACTS, name))
        if name not in used and fact.measure and entry is not None and "unit" not in entry:
            unit = fact.unit or "%" * (fact.measure.dimension == RATIO)
            yield Edit((*FACTS, name), entry, entry | {"unit": unit, "is_helper": False})

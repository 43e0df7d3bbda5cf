"""Other words for a pack's terms."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from classifiers.text import normalise
from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import drafts
from knowledge.editing.entries import Address, Edit, dumps
from knowledge.models import Change
from knowledge.pack import Pack
from knowledge.words.lexicon import Role

LONGEST = 30  # characters
WORD = re.compile(rf"(?=.*[^\W\d_])[^\s{{}}|;\x00-\x1f]{{1,{LONGEST}}}")


def propose_alias(term: str, spelling: str, source: str = "", author: str = "") -> Change | None:
    """Ask the admins whether `spelling` means `term`. `source` is the sentence that suggests it.

    Returns None if the pack has it, or it was proposed before. Raises PackError if it cannot be.
    """
    pack = store.current_pack()
    address = (*line_of(pack, term), spelling)
    if term in meanings(pack, spelling):
        return None
    _check(pack, term, spelling)
    with store.locked():
        if Change.objects.filter(section=address[0], address_json=dumps(address)).exists():
            return None
        change = drafts.proposal(
            Edit(address, None, True), author, source=source, origin=Change.Origin.SUGGESTION
        )
        change.save()
    return change


def add(term: str, spelling: str, author: str) -> list[Change]:
    return edit(term, [spelling], [], author)


def edit(term: str, added: Sequence[str], removed: Sequence[str], author: str) -> list[Change]:
    """Word by word, so that two admins can work on one term."""
    pack, draft = drafts.pack(), drafts.entries()
    line = line_of(pack, term)
    for spelling in added:
        _check(pack, term, spelling)
    wanted = dict.fromkeys(removed) | {word: True for word in added if word != term}
    edits = [Edit((*line, word), draft.get((*line, word)), to) for word, to in wanted.items()]
    return drafts.make(edits, author)


def terms(pack: Pack) -> list[str]:
    words = pack.lexicon.words.values()
    return list(
        dict.fromkeys(t for w in words if w.role is not Role.NOISE for t in sorted(w.terms))
    )


def meanings(pack: Pack, spelling: str) -> frozenset[str]:
    word = pack.lexicon.words.get(normalise(spelling).text)
    return word.terms if word else frozenset()


def line_of(pack: Pack, term: str) -> Address:
    """Where a term's aliases are listed."""
    lexicon = pack.lexicon
    word = lexicon.words.get(normalise(term).text)
    if not word or term not in word.terms or word.role is Role.NOISE:
        raise PackError(_("知识包里没有“%(term)s”这个术语。") % {"term": term})
    if term in lexicon.equipment:
        return "equipment", term, "aliases"
    if term in lexicon.job_objects and term not in pack.content["things"]["aliases"]:
        return "jobs", "objects", term
    return {
        Role.THING: ("things", "aliases", term),
        Role.SYMPTOM: ("symptoms", "aliases", term),
        Role.WORK: ("jobs", "works", term),
    }[word.role]


def _check(pack: Pack, term: str, spelling: str) -> None:
    if not WORD.fullmatch(spelling) or not normalise(spelling).text.strip():
        message = _("“%(word)s”不能作别名：要有文字，至多 %(most)s 个字，不含空格和 { } | ;")
        raise PackError(message % {"word": spelling[: LONGEST + 1], "most": LONGEST})
    words = pack.lexicon.words
    known = words.get(normalise(spelling).text)
    if known and known.role is not words[normalise(term).text].role:
        message = _("“%(word)s”已是“%(other)s”的说法，与“%(term)s”不是一类词。")
        raise PackError(message % {"word": spelling, "other": min(known.terms), "term": term})

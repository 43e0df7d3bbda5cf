"""What a text denies, leaves out or takes back."""

import re
from collections.abc import Callable, Iterator

from knowledge.pack import Pack
from knowledge.reading.text.mentions import Mention, Span, overlap
from knowledge.words.lexicon import Role

# Stand-ins for the characters of known words, so that patterns can speak of roles.
THING, SYMPTOM, HIDDEN = "\ue000", "\ue001", "\ue002"
STAND_IN = {Role.THING: THING, Role.SYMPTOM: SYMPTOM, Role.WORK: SYMPTOM, Role.NOISE: HIDDEN}


def by_role(text: str, words: list[Mention]) -> str:
    characters = list(text)
    for m in words:
        characters[m.start : m.end] = STAND_IN[m.word.role] * (m.end - m.start)
    return "".join(characters)


def negated_spans(
    pack: Pack, text: str, words: list[Mention], clause: Callable[[int], Span]
) -> Iterator[Span]:
    yield from _scopes(pack, by_role(text, words))
    for excepted in pack.cues["excepted_after"].finditer(text):
        start, end = clause(excepted.start())[0], excepted.start()
        listed = max(start, text.rfind("(", start, end)), end
        if any(m.word.role is Role.WORK and overlap(m.span, listed) for m in words):
            yield listed
    for m in words:
        if m.word.role is Role.SYMPTOM and _is_taken_back(pack, text, m, clause(m.start)):
            yield m.span


def _scopes(pack: Pack, roles: str) -> Iterator[Span]:
    """A negation reaches over filler to a symptom, and on through a list of symptoms.

    It stops at any other wording: a defect wrongly negated is a defect missed.
    """
    cue, filler, joint = (
        pack.cues[name].pattern for name in ("negation", "negation_filler", "conjunction")
    )
    lead = f"(?:{filler}|{THING})*+"
    more = f"(?:(?:{joint}){lead}|、(?:{filler})*+){SYMPTOM}+"
    scope = f"(?:{cue})(?P<lead>{lead})(?P<symptoms>{SYMPTOM}+(?:{more})*)?"
    for match in re.finditer(scope, roles):
        # With no symptom in reach, it negates whatever comes next: 不影响运行.
        yield match.start("lead"), match.end() + (not match["symptoms"])


def _is_taken_back(pack: Pack, text: str, symptom: Mention, clause: Span) -> bool:
    """Whether a symptom is named only to be denied, or as what was once thought."""
    cues, (start, end) = pack.cues, symptom.span
    if symptom.terms & pack.lexicon.monitored and cues["cleared_after"].match(text, end):
        return True
    if denial := cues["denied_after"].match(text, end):
        is_echoed = text[denial.end() : denial.end() + 1] in text[start:end]  # 裂倒是没裂
        if is_echoed or denial.end() >= clause[1] - 1:
            return True
    return not cues["confirmed"].search(text, end) and any(
        cues[before].search(text, clause[0], start) and cues[after].search(text, end)
        for before, after in (("supposed", "disproved"), ("once", "over"))
    )

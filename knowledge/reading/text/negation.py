"""What a text denies, leaves out or takes back."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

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
) -> list[Span]:
    """Each rule here is narrow, since a defect wrongly negated is a defect missed."""
    symptoms = [m for m in words if m.word.role is Role.SYMPTOM]
    spans = [_ended(pack, text, symptoms, scope) for scope in _scopes(pack, by_role(text, words))]
    spans += (m.span for m in symptoms if _is_denied_after(pack, text, m, clause(m.start)))
    denied = [m for m in symptoms if any(overlap(m.span, span) for span in spans)]
    if denied and pack.cues["affirmed_after"].search(text, denied[-1].end):  # A相无裂纹，B相有
        spans = [span for span in spans if not overlap(span, denied[-1].span)]
        denied.pop()
    for excepted in pack.cues["excepted_after"].finditer(text):
        start, end = clause(excepted.start())[0], excepted.start()
        listed = max(start, text.rfind("(", start, end)), end
        if any(m.word.role is Role.WORK and overlap(m.span, listed) for m in words):
            spans.append(listed)
    return spans + [m.span for m in symptoms if _is_taken_back(pack, text, m, denied, clause)]


def _scopes(pack: Pack, roles: str) -> Iterator[Span]:
    """A negation reaches over filler to a symptom, and on through a list of symptoms."""
    cue, filler, joint, degree = (
        pack.cues[name].pattern for name in ("negation", "negation_filler", "conjunction", "listed")
    )
    lead = f"(?:{filler}|{THING})*+"
    more = f"(?:(?:{joint}){lead}|、(?:{degree})*+){SYMPTOM}+"
    scope = f"(?:{cue})(?P<lead>{lead})(?P<symptoms>{SYMPTOM}+(?:{more})*)?"
    for match in re.finditer(scope, roles):
        # With no symptom in reach, it negates whatever comes next: 不影响运行.
        yield match.start("lead"), match.end() + (not match["symptoms"])


def _ended(pack: Pack, text: str, symptoms: list[Mention], scope: Span) -> Span:
    """A list of denials ends where a symptom is told as an event: 没漏油着火了."""
    inside = [m for m in symptoms if overlap(m.span, scope)]
    for before, m in pairwise(inside):
        is_event = pack.cues["verb_ending"].search(text, m.end - 1, m.end + 1)
        if is_event or (m.terms & pack.lexicon.monitored and before.end == m.start):
            return scope[0], m.start
    return scope


def _is_denied_after(pack: Pack, text: str, symptom: Mention, clause: Span) -> bool:
    cues, (start, end) = pack.cues, symptom.span
    is_only_named = not cues["happened"].search(text, start, end)  # 重瓦斯, not 重瓦斯动作
    if (
        symptom.terms & pack.lexicon.monitored
        and is_only_named
        and cues["cleared_after"].match(text, end)
    ):
        return True
    if cues["ticked_off"].match(text, end):
        return True
    denial = cues["denied_after"].match(text, end)
    if not denial:
        return False
    is_echoed = text[denial.end() : denial.end() + 1] in text[start:end]  # 裂倒是没裂
    return is_echoed or denial.end() >= clause[1] - 1


def _is_taken_back(
    pack: Pack, text: str, symptom: Mention, denied: list[Mention], clause: Callable[[int], Span]
) -> bool:
    """Whether a symptom was only once thought, or was once so and is mended."""
    cues, (start, end) = pack.cues, clause(symptom.start)

    def follows(cue: str) -> bool:
        return bool(cues[cue].search(text, start, symptom.start))

    if cues["confirmed"].search(text, symptom.end):
        return False
    if follows("supposed") and any(
        m.start > symptom.start and m.terms & symptom.terms for m in denied
    ):
        return True
    if follows("mistaken") and cues["disproved"].search(text, symptom.end):
        return True
    mended_at = [symptom.end, end] if follows("once") else [symptom.end]
    is_slight = symptom.terms.isdisjoint(pack.lexicon.urgent | pack.lexicon.monitored)
    return is_slight and any(cues["over"].match(text, at) for at in mended_at)

"""Why each finding goes to a supervisor: the pack's reasons, and those that the site adds."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.models import Policy
from assistant.replies import wording
from assistant.replies.escalation import reasons_of
from assistant.replies.shape import Finding, Reply
from assistant.vocabulary import level_name
from knowledge.pack import Pack
from knowledge.reading.dialogue import Move
from knowledge.reading.topic import Topic

Reasons = dict[str, list[str]]  # by language: a supervisor's may not be the inspector's


def in_each_language(reasons: Callable[[], Iterable[str]]) -> Reasons:
    worded = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if found := list(dict.fromkeys(reasons())):
                worded[language] = found
    return worded


def apply(policy: Policy, topic: Topic, reply: Reply) -> dict[str, Reasons]:
    """Adds the site's reasons to the reply, and returns each finding's by its key."""
    if not reply["findings"] or reply["text"] != topic.text:
        return {}
    findings = {each["key"]: each for each in reply["findings"]}
    own = {key: partial(site_reasons, topic.pack, policy, each) for key, each in findings.items()}
    of_the_pack = [reason for each in topic.judgements for reason in reasons_of(topic, each)]
    is_unread = not set(reply["escalation_reasons"]) <= set(of_the_pack)

    # Where a clause without levels answers alone, the pack has no reasons.
    judged = {each.finding.key: each for each in topic.judgements if reply["escalate"]}

    def reasons(key: int) -> Iterator[str]:
        if judgement := judged.get(key):
            move = Move.UNREAD if is_unread and judgement is topic.focus else Move.REPORT
            yield from reasons_of(topic, judgement, move)
        yield from own[key]()

    if added := [reason for each in own.values() for reason in each()]:
        reply["escalation_reasons"] = [*dict.fromkeys(reply["escalation_reasons"] + added)]
        reply["escalate"] = True
        reply["message"] = wording.message(topic, reply)
    return {str(key): in_each_language(partial(reasons, key)) for key in findings}


def site_reasons(pack: Pack, policy: Policy, finding: Finding) -> Iterator[str]:
    kind, level = finding["kind"], finding["level"] or next(iter(finding["possible_levels"]), "")
    if level and not pack.scales[kind].escalates(level) and is_high(pack, policy, kind, level):
        threshold = level_name(pack, policy.escalate_from[kind])
        yield _("本站规定%(level)s及以上须主管确认") % {"level": threshold}
    for rule in policy.review_rules:
        if (
            rule.equipment in ("", finding["equipment"])
            and rule.defect_type in ("", finding["defect_type"])
            and rule.words.casefold() in f"{finding['station'] or ''} {finding['text']}".casefold()
        ):
            yield rule.reason


def is_high(pack: Pack, policy: Policy, kind: str, level: str) -> bool:
    """A site may lower the pack's threshold, and never raise it."""
    scale, own = pack.scales[kind], policy.escalate_from.get(kind)
    return scale.escalates(level) or (own in scale.levels and scale.rank(level) >= scale.rank(own))


def may_be_critical(pack: Pack, finding: Finding) -> bool:
    scale = pack.scales[finding["kind"]]
    possible = finding["possible_levels"] or scale.levels
    is_open = bool(finding["suggested_level"]) and not finding["level"]
    return is_open and any(map(scale.escalates, possible))

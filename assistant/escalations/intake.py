"""What reaches the queue from a conversation or a form, in the transaction that stores it."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.escalations import rules, teaching
from assistant.escalations.log import record
from assistant.escalations.raising import raise_or_update
from assistant.models import Assessment, Escalation, Event, Message, Policy, Report, Sighting
from assistant.replies.assessor import with_opinion
from assistant.replies.shape import Opinion
from assistant.reports.checking import Check
from assistant.reports.drafts import Draft, drafts_in, drafts_of
from assistant.reports.form import Form
from assistant.vocabulary import level_name
from knowledge.pack import OTHER
from knowledge.store import current_pack

GIST = ("level", "possible_levels", "suggested_level", "station", "asset", "description")


def from_assessment(policy: Policy, assessment: Assessment) -> None:
    message, reply = assessment.message, assessment.reply
    if "error" in reply:
        _raise_unread(policy, message)
    elif assessment.topic_seq == message.seq:  # a new matter, of which nothing is stored yet
        for draft in drafts_in([message]):
            _follow(policy, assessment, draft, None)
    else:
        _continue(policy, assessment)


def _continue(policy: Policy, assessment: Assessment) -> None:
    message, inspector = assessment.message, assessment.message.conversation.user
    in_topic = inspector.sightings.filter(
        message__conversation=message.conversation_id,
        message__assessment__topic_seq=assessment.topic_seq,
    )
    known = {sighting.client_id: sighting for sighting in in_topic}
    drafts = drafts_of(inspector, message.conversation_id, assessment.topic_seq)
    for draft in drafts:
        sighting = known.pop(draft.client_id, None)
        if draft.seq == message.seq:
            _follow(policy, assessment, draft, sighting)
            teaching.from_correction(message, draft)
    for sighting in known.values():
        if not sighting.escalation:
            sighting.delete()
        elif not sighting.is_withdrawn and sighting.finding:
            sighting.is_withdrawn, sighting.message, sighting.heard = True, message, []
            sighting.text += "\n" + message.text
            if sighting.escalation.status == Escalation.Status.DISMISSED:
                sighting.save()
            else:
                raise_or_update(policy, sighting, message.text)
    asking = Escalation.objects.filter(sightings__in=in_topic, status=Escalation.Status.ASKED)
    for escalation in asking.distinct():
        answer(inspector, escalation, message.text)


def from_opinion(policy: Policy, assessment: Assessment, opinion: Opinion) -> None:
    """A validated model may escalate a reply, and the reply's worst finding is then queued."""
    pack, reply, message = current_pack(), assessment.reply, assessment.message
    given = len(reply["escalation_reasons"])
    found = rules.in_each_language(
        lambda: with_opinion(pack, reply, opinion)["escalation_reasons"][given:]
    )
    if not found:
        return
    scale, inspector = pack.scales[reply["kind"]], message.conversation.user
    drafts = drafts_of(inspector, message.conversation_id, assessment.topic_seq)
    # A later message on the matter gets an opinion of its own.
    current = [d for d in drafts if d.seq == message.seq and d.source.form.kind == reply["kind"]]
    if draft := max(current, key=lambda d: scale.rank(d.source.form.level), default=None):
        sighting = _sighting(inspector, draft.client_id)
        _hear(sighting, assessment, draft)
        if _add_reasons(sighting, found):
            raise_or_update(policy, sighting, is_critical=scale.escalates(opinion["level"]))


def from_report(report: Report, form: Form, checked: Check) -> None:
    policy, pack = Policy.locked(), current_pack()

    def reasons() -> Iterator[str]:
        if rules.is_high(pack, policy, report.kind, report.level):
            yield _("报告的等级是%(level)s") % {"level": level_name(pack, report.level)}
        if report.overridden:
            yield _("报告与标准不符：%(reason)s") % {"reason": report.override_reason}
        if checked.finding:
            yield from rules.site_reasons(pack, policy, checked.finding)

    sighting = _sighting(report.author, report.client_id)
    was, sighting.report = sighting.form, report
    found = rules.in_each_language(reasons)
    if not found and checked.escalate:
        found = rules.in_each_language(lambda: [_("按报告的描述，须由主管确认")])
    if not sighting.escalation and not found:
        if sighting.pk:  # the form answers the question if it decides the level
            sighting.delete() if report.standard_level else sighting.save()
        return
    sighting.form, sighting.finding = form.as_json(), checked.finding or {}
    sighting.message = sighting.message or report.message
    sighting.text, sighting.found_at = sighting.text or report.description, report.found_at
    sighting.knowledge_version = report.knowledge_version
    sighting.model_version = report.model_version
    if sighting.escalation and (was == sighting.form or report.status != Report.Status.SUBMITTED):
        sighting.save()  # nothing is new, or only details of what a supervisor has confirmed
    else:
        _add_reasons(sighting, found)
        sighting.is_withdrawn = False
        raise_or_update(policy, sighting, report.override_reason)
    if not report.escalate:
        report.escalate = True
        report.save(update_fields=["escalate"])


def answer(inspector: User, escalation: Escalation, text: str) -> bool:
    """Returns whether a supervisor's question was still open."""
    asked = Escalation.objects.filter(pk=escalation.pk, status=Escalation.Status.ASKED)
    if was_open := asked.update(status=Escalation.Status.WAITING, revision=F("revision") + 1):
        record(Event.Action.ANSWER, inspector, text, escalation=escalation)
    return bool(was_open)


def _follow(policy: Policy, assessment: Assessment, draft: Draft, known: Sighting | None) -> None:
    message, source, question = assessment.message, draft.source, assessment.reply["question"]
    reasons = assessment.reasons.get(str(source.finding["key"]), {})
    is_watched = question and rules.may_be_critical(current_pack(), source.finding)
    if not (reasons or is_watched or (known and known.escalation)):
        if known:
            known.delete()
        return
    inspector = message.conversation.user
    if draft.before:
        sighting = known or _sighting(inspector, draft.client_id)
    else:
        sighting = Sighting(inspector=inspector, client_id=draft.client_id)
    is_news, is_raised = _hear(sighting, assessment, draft), bool(sighting.escalation)
    if is_news and reasons:  # those given for what was taken back no longer hold
        sighting.reasons = {}
    is_updated = is_raised and (is_news or _adds_words(assessment, sighting))
    if _add_reasons(sighting, reasons) or is_updated:
        raise_or_update(policy, sighting, message.text if is_raised else "")
    else:
        sighting.save()


def _hear(sighting: Sighting, assessment: Assessment, draft: Draft) -> bool:
    """Brings it up to date with the chat. Returns whether the finding has changed."""
    source, heard = draft.source, [draft.source.finding.get(name) for name in GIST]
    sighting.message, sighting.text = assessment.message, _said(assessment)
    if heard == sighting.heard:
        return False
    sighting.heard, sighting.form, sighting.finding = heard, source.form.as_json(), source.finding
    sighting.found_at, sighting.asked_at = source.found_at, timezone.now()
    sighting.knowledge_version = source.knowledge_version
    sighting.model_version = source.model_version
    sighting.is_withdrawn = False
    return True


def _add_reasons(sighting: Sighting, reasons: rules.Reasons) -> bool:
    """Returns whether any is new."""
    known = sighting.reasons
    sighting.reasons = known | {
        language: [*dict.fromkeys(known.get(language, []) + said)]
        for language, said in reasons.items()
    }
    return sighting.reasons != known


def _adds_words(assessment: Assessment, sighting: Sighting) -> bool:
    """Words that change nothing for the standard may still matter to whoever is deciding."""
    is_pending = bool(sighting.escalation and sighting.escalation.is_pending)
    is_only_finding = len(assessment.reply["findings"]) == 1
    return is_pending and is_only_finding and assessment.topic[-1] == assessment.message.text


def _said(assessment: Assessment) -> str:
    """The matter's messages. Asides stay private."""
    message = assessment.message
    if assessment.topic_seq == message.seq:
        return message.text
    about_it = message.conversation.messages.filter(assessment__topic_seq=assessment.topic_seq)
    said = about_it.order_by("seq").values_list("text", "assessment__reply__kind")
    return "\n".join(text for text, kind in said if kind != OTHER or text in assessment.topic)


def _sighting(inspector: User, client_id: str) -> Sighting:
    report = inspector.reports.filter(client_id=client_id).first()
    stored = inspector.sightings.filter(client_id=client_id).first()
    return stored or Sighting(inspector=inspector, client_id=client_id, report=report)


def _raise_unread(policy: Policy, message: Message) -> None:
    sighting = Sighting(
        inspector=message.conversation.user,
        client_id=f"{message.pk}:failed",
        message=message,
        found_at=message.sent_at,
        text=message.text,
        form=Form(description=message.text).as_json(),
        reasons=rules.in_each_language(lambda: [_("评估出错，没有人看过这条消息")]),
    )
    raise_or_update(policy, sighting)

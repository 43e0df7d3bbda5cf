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
from assistant.replies.shape import Finding
from assistant.reports.checking import Check
from assistant.reports.drafts import Draft, drafts_of
from assistant.reports.form import Form
from assistant.vocabulary import level_name
from knowledge.pack import OTHER
from knowledge.store import current_pack

GIST = ("level", "possible_levels", "suggested_level", "station", "asset", "description")


def from_assessment(assessment: Assessment) -> None:
    message, reply = assessment.message, assessment.reply
    if "error" in reply:
        _raise_unread(message)
        return
    policy, inspector = Policy.locked(), message.conversation.user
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
    if sighting.escalation and was == sighting.form:
        sighting.save()
    elif sighting.escalation and report.status != Report.Status.SUBMITTED:
        sighting.save()  # only details were added to what a supervisor has confirmed
    else:
        for language, said in found.items():
            sighting.reasons[language] = [*dict.fromkeys(sighting.reasons.get(language, []) + said)]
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
    sighting = known or _sighting(message.conversation.user, draft.client_id)
    heard = _gist(source.finding)
    is_news = heard != sighting.heard
    has_new_reasons = bool(reasons) and not all(
        set(said) <= set(sighting.reasons.get(language, [])) for language, said in reasons.items()
    )
    sighting.message, sighting.heard, sighting.text = message, heard, _said(assessment)
    if is_news:
        sighting.form, sighting.finding = source.form.as_json(), source.finding
        sighting.found_at, sighting.is_withdrawn = source.found_at, False
        sighting.knowledge_version = source.knowledge_version
        sighting.model_version = source.model_version
        sighting.asked_at = timezone.now()
    is_raised = bool(sighting.escalation)
    is_added_to = is_raised and _adds_words(assessment, sighting)
    if has_new_reasons or is_added_to or (is_raised and is_news):
        sighting.reasons = reasons or sighting.reasons
        raise_or_update(policy, sighting, message.text if is_raised else "")
    else:
        sighting.save()


def _adds_words(assessment: Assessment, sighting: Sighting) -> bool:
    """Words that change nothing for the standard may still matter to whoever is deciding."""
    is_pending = bool(sighting.escalation and sighting.escalation.is_pending)
    is_only_finding = len(assessment.reply["findings"]) == 1
    return is_pending and is_only_finding and assessment.topic[-1] == assessment.message.text


def _gist(finding: Finding) -> list[object]:
    return [finding.get(name) for name in GIST]


def _said(assessment: Assessment) -> str:
    """The matter's messages. Asides stay private."""
    message = assessment.message
    about_it = message.conversation.messages.filter(assessment__topic_seq=assessment.topic_seq)
    said = about_it.order_by("seq").values_list("text", "assessment__reply__kind")
    return "\n".join(text for text, kind in said if kind != OTHER or text in assessment.topic)


def _sighting(inspector: User, client_id: str) -> Sighting:
    report = inspector.reports.filter(client_id=client_id).first()
    stored = inspector.sightings.filter(client_id=client_id).first()
    return stored or Sighting(inspector=inspector, client_id=client_id, report=report)


def _raise_unread(message: Message) -> None:
    sighting = Sighting(
        inspector=message.conversation.user,
        client_id=f"{message.pk}:failed",
        message=message,
        found_at=message.sent_at,
        text=message.text,
        form=Form(description=message.text).as_json(),
        reasons=rules.in_each_language(lambda: [_("评估出错，没有人看过这条消息")]),
    )
    raise_or_update(Policy.locked(), sighting)

"""What people correct or confirm is proposed as training data."""

from django.contrib.auth.models import User

from assistant.models import Message, Report
from assistant.replies.assessor import LEVEL_TASK
from assistant.reports.drafts import Draft
from training.models import Task
from training.proposals import propose


def teach(user: User, source: str, text: str, kind: str, level: str, defect_type: str) -> None:
    for task, label in (LEVEL_TASK[kind], level), (Task.DEFECT_TYPE, defect_type):
        if label and text.strip():
            propose(text, task, label, source=source, user=user)


def from_correction(message: Message, draft: Draft) -> None:
    """Only a change to what the standard had settled: an answer to a question corrects nothing."""
    if not draft.before or message.conversation.is_sample:
        return
    was, now = draft.before.finding, draft.source.finding
    is_regraded = was["level"] and was["level"] != now["level"]
    is_retyped = now["type_source"] == "standard" and was["defect_type"] != now["defect_type"]
    teach(
        message.conversation.user,
        "chat",
        now["description"],  # the inspector's own words still hold what they took back
        now["kind"],
        (is_regraded and now["level"]) or "",
        (is_retyped and draft.source.form.defect_type) or "",
    )


def from_report(report: Report) -> None:
    if report.is_sample:
        return

    def overruled(field: str) -> str:
        entered = getattr(report, field)
        is_changed = report.suggested.get(field, entered) != entered
        return entered if is_changed or field in report.overridden else ""

    level, defect_type = overruled("level"), overruled("defect_type")
    teach(report.author, "report", words_of(report), report.kind, level, defect_type)


def words_of(report: Report) -> str:
    """The inspector's own words, unless the description has been edited since."""
    is_untouched = report.suggested.get("description") == report.description
    return report.said if is_untouched and report.said else report.description

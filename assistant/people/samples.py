"""One user of each role, and invented history that is marked as a sample wherever it shows."""

import secrets
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import yaml
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.conversations import answering, records
from assistant.errors import Refusal
from assistant.escalations import deciding
from assistant.models import Escalation, Message, Report, Team
from assistant.people import access
from assistant.people.roles import Role
from assistant.reports import filing, handling
from assistant.reports.drafts import drafts_of

ADMIN = "admin"
STEPS = {"fixed": [access.FIX], "closed": [access.FIX, access.CLOSE]}


def make() -> dict[str, str]:
    """Each user's password. Run again, it gives new passwords and adds no history."""
    samples = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    names = {role: f"demo-{role}" for role in [*Role.values, ADMIN]}
    taken = User.objects.filter(username__in=names.values())
    if other := taken.exclude(memberships__team__name=samples["team"]).first():
        raise Refusal(
            "conflict", _("已有名为 %(name)s 的用户，且不属于示例班组。") % {"name": other}
        )
    team, _is_new = Team.objects.get_or_create(name=samples["team"])
    users, passwords = {}, {name: secrets.token_urlsafe(12) for name in names.values()}
    for role, name in names.items():
        user, _is_new = User.objects.get_or_create(
            username=name, defaults={"is_staff": role == ADMIN}
        )
        user.set_password(passwords[name])
        user.save()
        user.memberships.get_or_create(team=team, role=Role.INSPECTOR if role == ADMIN else role)
        users[role] = user
    inspector, supervisor = users[Role.INSPECTOR], users[Role.SUPERVISOR]
    if not inspector.conversations.filter(is_sample=True).exists():
        for case in samples["history"]:
            _act_out(inspector, supervisor, **{"note": samples["note"]} | case)
    return passwords


def _act_out(
    inspector: User, supervisor: User, *, text: str, days: int, end: str, note: str, level: str = ""
) -> None:
    title = f"[{_('示例')}] {text}"[: records.TITLE_LENGTH]
    chat = inspector.conversations.create(id=uuid4(), title=title, is_sample=True).pk
    message = records.file_message(inspector, chat, text=text, client_id="sample", in_chat=False)
    Message.objects.filter(pk=message.pk).update(sent_at=timezone.now() - timedelta(days=days))
    answering.answer([chat])
    drafts = drafts_of(inspector, chat)
    if end == "dismissed":
        for escalation in Escalation.objects.filter(sightings__message=message):
            deciding.dismiss(supervisor, escalation, escalation.revision, note)
    elif end != "said" and drafts and drafts[0].source.form.defect_type:
        draft = drafts[0]
        report, _is_new = filing.submit(inspector, draft.client_id, draft.source.form, draft.source)
        if end != Report.Status.SUBMITTED:
            handling.confirm(supervisor, report, report.revision, note * bool(level), level)
        for step in STEPS.get(end, []):
            report.refresh_from_db()
            who = inspector if step == access.FIX else supervisor
            handling.advance(who, report, step, report.revision, note)

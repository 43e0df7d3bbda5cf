from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminIntegerFieldWidget, UnfoldAdminSelectWidget

from assistant.escalations.log import record
from assistant.models import Event, Policy, Report, ReviewRule
from assistant.models.policy import MOST_TIME
from assistant.replies.naming import sentences
from assistant.vocabulary import defect_types, levels, renamed_types
from knowledge.english.naming import named
from knowledge.pack import DEFECT
from knowledge.store import current_pack

TIMERS = (
    "question_minutes",
    "acknowledge_minutes",
    "critical_minutes",
    "ordinary_minutes",
    "remind_minutes",
    "remind_report_hours",
)


def choice(label: Any, names: dict[str, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(names.items()), widget=UnfoldAdminSelectWidget, **options
    )


class Rules(TabularInline):
    model = ReviewRule
    extra = 1
    hide_title = True

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        pack = current_pack()
        rows = pack.criteria.values()
        equipment = sorted({name for row in rows for name in row.equipment.split(";") if name})
        names = {
            "equipment": {code: named(pack, code) for code in equipment},
            "defect_type": defect_types(pack)
            | {former: f"{former} → {now}" for former, now in renamed_types().items()},
        }.get(db_field.name)
        if names is None:
            return super().formfield_for_dbfield(db_field, request, **options)
        return choice(db_field.verbose_name, {"": _("全部")} | names, required=False)


@admin.register(Policy)
class PolicyAdmin(ModelAdmin):
    """The thresholds and deadlines have a field for each of the pack's scales and levels."""

    inlines = (Rules,)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:assistant_policy_change", Policy.current().pk)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        pack = current_pack()
        standing = [f"{named(pack, rule['reason'])}{_('。')}" for rule in pack.about["review"]]
        about = sentences([_("标准自带的规则始终有效，这里只能增加上报。"), *standing])
        return [
            (None, {"fields": ["dispatch_phone"]}),
            (_("上报门槛"), {"fields": list(_thresholds(obj)), "description": about}),
            (_("上报后的时限"), {"fields": TIMERS}),
            (
                _("处理期限"),
                {
                    "fields": list(_deadlines(obj)),
                    "description": _("留空则没有期限。已有的报告不受影响。"),
                },
            ),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = type("PolicyForm", (forms.ModelForm,), _thresholds(obj) | _deadlines(obj))
        return super().get_form(request, obj, change, form=form, **options)

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        obj.escalate_from = {kind: form.cleaned_data[kind] for kind in _thresholds(obj)}
        obj.fix_hours = [form.cleaned_data[name] for name in _deadlines(obj)]
        super().save_model(request, obj, form, change)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        changes = [
            f"{form[name].label}: {form[name].initial or '—'} → {form.cleaned_data[name] or '—'}"
            for name in form.changed_data
        ]
        rules = list(form.instance.rules.values("equipment", "defect_type", "words", "reason"))
        if any(formset.has_changed() for formset in formsets):
            changes.append(f"{ReviewRule._meta.verbose_name}: {[rule['reason'] for rule in rules]}")
        if changes:
            entered = form.cleaned_data | {"rules": rules}
            record(Event.Action.CONFIGURE, request.user, "\n".join(changes), entered=entered)


def _thresholds(policy: Policy) -> dict[str, Any]:
    pack, fields = current_pack(), {}
    for kind, names in levels(pack).items():
        scale = pack.scales[kind]
        allowed = scale.levels[: scale.rank(scale.escalate_from) + 1]
        fields[kind] = choice(
            _("%(kind)s：从这一级起上报") % {"kind": Report.Kind(kind).label},
            {level: names[level] for level in reversed(allowed)},
            initial=policy.escalate_from.get(kind, scale.escalate_from),
        )
    return fields


def _deadlines(policy: Policy) -> dict[str, Any]:
    hours = dict(enumerate(policy.fix_hours))
    return {
        f"hours_{place}": forms.IntegerField(
            label=_("%(level)s（小时）") % {"level": name},
            initial=hours.get(place),
            required=False,
            min_value=1,
            max_value=MOST_TIME,
            widget=UnfoldAdminIntegerFieldWidget,
        )
        for place, name in enumerate(reversed(levels(current_pack())[DEFECT].values()))
    }

"""Reports and drafts as JSON."""

from dataclasses import fields
from datetime import date, datetime
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _
from rest_framework import serializers

from assistant.errors import MOST_CHARACTERS
from assistant.models import Event, Photo, Report
from assistant.people import access
from assistant.replies.shape import Clause
from assistant.reports import search
from assistant.reports.checking import Check, Misfit
from assistant.reports.form import Form
from assistant.reports.showing import clauses_of
from knowledge.pack import DEFECT

FORM_FIELDS = tuple(field.name for field in fields(Form))
MOST_NUMBER = 2**31 - 1
YEARS = range(2000, 2200)


def text(most: int, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=most, allow_blank=True, default="", **options)


def number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MOST_NUMBER, **options)


class Moment(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if value.year not in YEARS:  # first, since placing the year 1 in a zone overflows
            raise serializers.ValidationError(_("年份不对。"))
        return super().enforce_timezone(value)


def day() -> serializers.DateField:
    limits = [MinValueValidator(date(YEARS[0], 1, 1)), MaxValueValidator(date(YEARS[-1], 1, 1))]
    return serializers.DateField(allow_null=True, default=None, validators=limits)


class FormSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Report.Kind.choices, default=DEFECT)
    station = text(100)
    asset = text(100)
    voltage = text(20)
    part = text(100)
    defect_type = text(100, help_text="A code of the pack; empty for a job.")
    level = text(20)
    description = serializers.CharField(max_length=MOST_CHARACTERS)
    readings = text(500)
    due_at = Moment(
        allow_null=True, default=None, help_text="Null takes the site's deadline for the level."
    )
    override_reason = text(500, help_text="Required when something does not fit the description.")


class CheckRequestSerializer(FormSerializer):
    client_id = text(64, help_text="Makes a resubmit harmless, and names the report to amend.")
    message = serializers.UUIDField(
        allow_null=True, default=None, help_text="The assessment that the form began from."
    )
    finding = number(default=0, help_text="The `key` of that assessment's finding.")


class SubmissionSerializer(CheckRequestSerializer):
    asset = serializers.CharField(max_length=100)
    level = serializers.CharField(max_length=20)
    revision = number(default=0, help_text="To amend a report, the revision that was read.")


class NoteSerializer(serializers.Serializer):
    note = text(500)


class DecisionSerializer(NoteSerializer):
    revision = number(help_text="The revision that was read.")


class RulingSerializer(DecisionSerializer):
    level = text(20, help_text="Empty keeps the level.")
    defect_type = text(100, help_text="Empty keeps the type.")


class SearchSerializer(serializers.Serializer):
    q = text(100, help_text="Words, or `#` and a report's number.")
    status = serializers.ChoiceField(
        [*Report.Status.values, search.OPEN, search.OVERDUE], allow_blank=True, default=""
    )
    kind = serializers.ChoiceField(Report.Kind.values, allow_blank=True, default="")
    level = text(20)
    defect_type = text(100)
    asset_record = number(default=0, help_text="The id of an asset in the inventory.")
    since, until = day(), day()


class TopicSerializer(serializers.Serializer):
    topic = number(default=0, help_text="Leaves out the matters before this one.")


class PhotoUploadSerializer(serializers.Serializer):
    photo = serializers.FileField()


class PhotoSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Photo
        fields = ("id", "url")


class EventSerializer(serializers.ModelSerializer):
    actor = serializers.CharField(source="actor_name", help_text="Empty for a timer.")

    class Meta:
        model = Event
        fields = ("action", "actor", "note", "at", "suggested_level", "level")


class BriefSerializer(serializers.ModelSerializer):
    page = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Report
        fields: tuple[str, ...] = ("id", "page", "status", "found_at", *FORM_FIELDS)


class ReportSerializer(BriefSerializer):
    """Needs `user` and `pack` in its context."""

    author = serializers.CharField(source="author.username")
    is_overdue = serializers.BooleanField()
    overridden = serializers.ListField(child=serializers.CharField())
    clauses = serializers.SerializerMethodField()
    actions = serializers.SerializerMethodField()
    photos = PhotoSerializer(many=True)
    events = EventSerializer(many=True)

    class Meta(BriefSerializer.Meta):
        fields = (
            *BriefSerializer.Meta.fields,
            *("author", "revision", "is_overdue", "equipment", "phenomenon", "standard_level"),
            *("clauses", "overridden", "escalate", "suggested", "knowledge_version"),
            *("asset_record", "has_own_deadline", "is_sample", "actions", "photos", "events"),
        )

    def get_clauses(self, report: Report) -> list[Clause]:
        return clauses_of(self.context["pack"], report)

    def get_actions(self, report: Report) -> list[str]:
        return access.actions_of(self.context["user"], report)


class AlreadyOpenSerializer(serializers.Serializer):
    reports = BriefSerializer(many=True)
    unseen = serializers.IntegerField(help_text="Other teams' reports.")


class CheckSerializer(serializers.Serializer):
    standard_level = serializers.SerializerMethodField()
    clauses = serializers.SerializerMethodField()
    misfits = serializers.SerializerMethodField()
    due_at = serializers.DateTimeField(allow_null=True)
    escalate = serializers.BooleanField()

    def get_standard_level(self, checked: Check) -> str:
        return checked.found("level")

    def get_clauses(self, checked: Check) -> list[Clause]:
        return checked.clauses

    def get_misfits(self, checked: Check) -> list[Misfit]:
        return checked.misfits


class CheckedSerializer(serializers.Serializer):
    check = CheckSerializer()
    already_open = AlreadyOpenSerializer()


class DraftSerializer(CheckedSerializer):
    client_id = serializers.CharField()
    topic = serializers.IntegerField(help_text="The `seq` of the matter's first message.")
    seq = serializers.IntegerField(help_text="The last message that bore on it.")
    message = serializers.UUIDField()
    finding = serializers.IntegerField()
    form = FormSerializer()
    names = serializers.DictField(
        child=serializers.CharField(), help_text="For the codes of the part and the clauses."
    )
    similar = BriefSerializer(many=True)
    report = ReportSerializer(allow_null=True, help_text="Once it is filed.")

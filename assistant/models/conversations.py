import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from assistant.models.append_only import AppendOnly


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="conversations")
    title = models.CharField(max_length=40)
    is_sample = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = (models.Index(fields=["user", "updated_at"]),)

    def __str__(self) -> str:
        return self.title


class Message(models.Model):
    class Due(models.TextChoices):
        """The work that it still needs. A queue may lose a task, and this never does."""

        CARD = "card"
        OPINION = "opinion"
        NOTHING = ""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    seq = models.PositiveIntegerField()
    client_id = models.CharField(max_length=64)
    text = models.TextField()
    language = models.CharField(max_length=10, default=get_language)
    in_chat = models.BooleanField(help_text="Sent from the chat page, not through the API.")
    sent_at = models.DateTimeField(auto_now_add=True)
    due = models.CharField(max_length=7, choices=Due, blank=True)

    class Meta:
        indexes = (models.Index(fields=["due", "sent_at"], name="messages_by_work_due"),)
        constraints = (
            models.UniqueConstraint(fields=["conversation", "seq"], name="one_message_a_place"),
            models.UniqueConstraint(fields=["conversation", "client_id"], name="resend_files_once"),
        )

    def __str__(self) -> str:
        return self.text


class Assessment(AppendOnly):
    """Never changed once made. The reply names its knowledge and model versions."""

    message = models.OneToOneField(
        Message, models.CASCADE, primary_key=True, verbose_name=_("消息")
    )
    reply = models.JSONField(_("回复"))
    topic = models.JSONField(_("同一事项的消息"))
    topic_seq = models.PositiveIntegerField(_("事项始于第几条消息"), default=1)
    open_from = models.PositiveIntegerField(_("此位置之前的发现已谈完"), default=0)
    escalate = models.BooleanField(_("需主管确认"))
    reasons = models.JSONField(_("各项发现的上报原因"), default=dict)
    with_models = models.BooleanField(_("有模型参与"), default=True)
    created_at = models.DateTimeField(_("时间"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("评估记录")
        indexes = (models.Index(fields=["created_at", "message", "escalate"]),)

    def __str__(self) -> str:
        return str(self.message)


class SecondOpinion(models.Model):
    """The risk model's view, which arrives after the assessment."""

    assessment = models.OneToOneField(Assessment, models.CASCADE, related_name="opinion")
    content = models.JSONField()
    typed_reply = models.JSONField(
        null=True, help_text="The reply with its defect types, where it was made without models."
    )

    def __str__(self) -> str:
        return str(self.assessment)

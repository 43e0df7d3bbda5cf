from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AssistantConfig(AppConfig):
    name = "assistant"
    verbose_name = _("巡检")

    def ready(self) -> None:
        from assistant.listing import word_index

        post_migrate.connect(word_index.install, sender=self)

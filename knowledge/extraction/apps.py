from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ExtractionConfig(AppConfig):
    name = "knowledge.extraction"
    verbose_name = _("知识抽取")

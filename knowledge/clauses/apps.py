from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClausesConfig(AppConfig):
    name = "knowledge.clauses"
    verbose_name = _("规程条款")

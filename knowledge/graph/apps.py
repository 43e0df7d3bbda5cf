from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GraphConfig(AppConfig):
    name = "knowledge.graph"
    verbose_name = _("知识图谱")

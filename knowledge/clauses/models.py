from django.db import models
from django.utils.translation import gettext_lazy as _


class FiledNote(models.Model):
    """A note, and the clause that a person filed it under. It is added or deleted, never changed.

    It outlives its clause, and counts again if the clause is imported again.
    """

    text = models.TextField(_("检查记录"))
    clause = models.CharField(_("条款编号"), max_length=200, db_index=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    added_at = models.DateTimeField(_("添加时间"), auto_now_add=True)

    class Meta:
        verbose_name = _("归档样例")
        verbose_name_plural = _("条款的归档样例")

    def __str__(self) -> str:
        return f"{self.clause} {self.text[:40]}"

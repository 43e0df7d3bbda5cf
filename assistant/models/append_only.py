from typing import Any, NoReturn

from django.db import IntegrityError, models


def refuse(*args: Any, **options: Any) -> NoReturn:
    raise IntegrityError("Rows of the log are only ever added.")


class AppendOnlyQuerySet(models.QuerySet):
    update = delete = refuse


class AppendOnly(models.Model):
    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    delete = refuse

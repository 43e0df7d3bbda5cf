"""Paging and counting that stop a little past what is shown."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

COUNTED = 500  # rows, past the start of the page
LAST_PAGE = 10**6


class NearPaginator(Paginator):
    """Made for one page. `count` is a least figure unless `is_exact`."""

    template_name = "assistant/admin_pager.html"

    def __init__(self, rows: QuerySet[Any], per_page: int, number: object) -> None:
        super().__init__(rows, per_page)
        asked = str(number)
        self.number = min(int(asked[:9]), LAST_PAGE) if asked.isdecimal() else 1
        self._rows, self._most = rows, max(self.number - 1, 0) * per_page + COUNTED

    @cached_property
    def _found(self) -> int:
        return count_up_to(self._rows, self._most + 1)

    @cached_property
    def count(self) -> int:
        return min(self._found, self._most)

    @property
    def is_exact(self) -> bool:
        return self._found <= self._most

    @property
    def total(self) -> str:
        return f"{self.count}{'' if self.is_exact else '+'}"


def page_of(rows: QuerySet[Any], per_page: int, number: object) -> Page:
    paginator = NearPaginator(rows, per_page, number)
    return paginator.get_page(max(paginator.number, 1))


def count_up_to(rows: QuerySet[Any], most: int) -> int:
    return rows.order_by()[:most].count()


def total_of(rows: QuerySet[Any]) -> str:
    """As 12 or 500+."""
    return NearPaginator(rows, 1, 1).total

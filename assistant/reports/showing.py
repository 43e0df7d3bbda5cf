"""Reports in the active language: their clauses, and a workbook of them."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, partial
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.errors import Refusal
from assistant.models import Report
from assistant.replies.findings import cite
from assistant.replies.shape import Clause
from assistant.vocabulary import citation, level_name
from knowledge.english.naming import named
from knowledge.files.spreadsheets import Line, Sheet, Tone, write_xlsx
from knowledge.pack import Pack

MOST_EXPORTED = 50_000


def clauses_of(pack: Pack, report: Report) -> list[Clause]:
    return recited(pack, report.knowledge_version, report.clauses)


def recited(pack: Pack, knowledge_version: str, clauses: list[Clause]) -> list[Clause]:
    """In the active language while their knowledge is in force; after that, as filed."""
    if knowledge_version != pack.version:
        return clauses
    return [cite(pack, pack.criteria[c["id"]]) if c["level"] else c for c in clauses]


def workbook(pack: Pack, reports: QuerySet[Report]) -> bytes:
    if reports.count() > MOST_EXPORTED:
        message = _("一次最多导出 %(most)s 份报告，请按日期或其他条件缩小范围。")
        raise Refusal("too_large", message % {"most": MOST_EXPORTED})
    headings, widths, readers = zip(*_columns(pack), strict=True)

    def lines() -> Iterator[Line]:
        yield Line(headings, Tone.HEADER)
        for report in reports.defer("suggested").iterator():
            yield Line([read(report) for read in readers])

    content = BytesIO()
    write_xlsx(content, [Sheet(_("报告"), widths, lines())])
    return content.getvalue()


def _columns(pack: Pack) -> list[tuple[str, int, Callable[[Report], Any]]]:
    name, level = cache(partial(named, pack)), cache(partial(level_name, pack))
    labels = {code: str(label) for code, label in Report.Kind.choices + Report.Status.choices}
    zone = timezone.get_current_timezone()

    def local(moment: datetime | None) -> datetime | str:
        return moment.astimezone(zone).replace(tzinfo=None) if moment else ""

    return [
        (_("编号"), 8, lambda r: r.pk),
        (_("类别"), 14, lambda r: labels[r.kind]),
        (_("状态"), 10, lambda r: labels[r.status] + f" ({_('示例')})" * r.is_sample),
        (_("变电站/线路"), 16, lambda r: r.station),
        (_("设备"), 18, lambda r: r.asset),
        (_("电压等级"), 11, lambda r: r.voltage),
        (_("部位"), 14, lambda r: name(r.part)),
        (_("缺陷类型"), 14, lambda r: name(r.defect_type)),
        (_("等级"), 9, lambda r: level(r.level)),
        (_("描述"), 60, lambda r: r.description),
        (_("读数"), 30, lambda r: r.readings),
        (_("条款"), 34, lambda r: "; ".join(citation(pack, clause) for clause in r.clauses)),
        (_("判定等级"), 11, lambda r: level(r.standard_level)),
        (_("不按标准的理由"), 30, lambda r: r.override_reason),
        (_("发现时间"), 17, lambda r: local(r.found_at)),
        (_("处理期限"), 17, lambda r: local(r.due_at)),
        (_("报告人"), 12, lambda r: r.author.username),
    ]

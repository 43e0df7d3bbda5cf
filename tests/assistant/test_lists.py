import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import Q

from assistant.escalations import figures
from assistant.listing import paging, word_index
from assistant.models import Figures, Policy, Report
from assistant.reports import search as searching
from tests.assistant.filing import REPORTS, file_report, submit, talk
from tests.helpers import DECIDED, finish_background_work
from training.labelling import labels
from training.models import Task


def pile(report, count, **fields):
    """Copies, with a value drawn for each of the fields."""
    row, chance = Report.objects.filter(pk=report["id"]).values()[0], random.Random(0)
    drawn = ({name: chance.choice(x) for name, x in fields.items()} for _ in range(count))
    Report.objects.bulk_create(
        Report(**row | {"id": None, "client_id": n} | own) for n, own in enumerate(drawn)
    )


def test_the_index_finds_just_what_a_scan_does(me, inspector, stranger, monkeypatch):
    pile(
        file_report(me),
        200,
        description=["套管漏油", "油漏了 50%", 'SF6 "压力" 低', "Éclair a_b", "锈"],
        station=["城东变", "西山变", ""],
        status=Report.Status.values,
        author_id=[inspector.pk, stranger.pk],
        team_id=[None, inspector.memberships.get().team_id],
        found_at=[
            datetime(2025, 12, 31, 17, tzinfo=UTC) + timedelta(days=n) for n in (-400, 0, 45)
        ],
    )
    Report.objects.filter(description="锈", status="closed").update(
        description="鸟巢", level="一般"
    )
    Report.objects.filter(station="", status="fixed").delete()
    words = [
        "漏油",
        "油漏",
        "油",
        "sf6 压力",
        '"压力"',
        "50%",
        "a_b",
        "Écl",
        "锈",
        "鸟巢",
        "城东 漏",
    ]
    searches = [
        *({"q": word} for word in [*words, "stran", "#1主变"]),
        {"status": "open", "level": "严重", "defect_type": "渗漏"},
        {"since": date(2026, 1, 1), "until": date(2026, 1, 1)},
        {"since": date(2026, 1, 2)},
        {"until": date(2025, 12, 31), "q": "油"},
    ]

    def found():
        users = inspector, stranger
        return [list(searching.search(user, **each)) for user in users for each in searches]

    indexed = found()
    monkeypatch.setattr(searching, "newest_first", lambda rows: rows)
    assert indexed == found()
    assert all(indexed)


def test_a_condition_that_the_index_cannot_express_loses_no_rows(me):
    file_report(me)
    for condition in Q(level="一般") | Q(revision=1), ~Q(level="一般"):
        assert word_index.newest_first(Report.objects.filter(condition)).count() == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the index is SQLite's")
def test_the_index_is_refilled_after_losing_its_triggers(me):
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER assistant_report_words_insert")
    file_report(me)
    assert me.get(REPORTS, {"q": "漏油"}).json()["count"] == 0
    word_index.install()
    assert me.get(REPORTS, {"q": "漏油"}).json()["count"] == 1


def test_counting_stops_early_and_every_page_is_reached(me, monkeypatch):
    monkeypatch.setattr(paging, "COUNTED", 60)
    pile(file_report(me), 129)
    pages = [me.get(REPORTS).json()]
    while pages[-1]["next"]:
        pages.append(me.get(pages[-1]["next"]).json())
    counts = [(page["count"], page["count_is_exact"]) for page in pages]
    assert counts == [(60, False), (110, False), (130, True)]
    assert len({report["id"] for page in pages for report in page["results"]}) == 130
    assert "60+" in me.get("/reports/").text
    for odd in "0", "-1", "x", "9" * 40:
        assert me.get("/reports/", {"page": odd}).status_code == 200
        assert me.get(REPORTS, {"page": odd}).status_code == 404


def test_a_large_dashboard_is_counted_apart(me, boss, monkeypatch):
    def counted():
        return sum(bar.total for bar in boss.get("/dashboard/").context["levels"])

    pile(file_report(me), 4)
    assert counted() == 5
    monkeypatch.setattr(figures, "COUNTED_AT_ONCE", 3)
    assert "正在统计" in boss.get("/dashboard/").text
    finish_background_work()
    file_report(me)
    assert counted() == 5
    Figures.objects.update(counted_at=datetime(2020, 1, 1, tzinfo=UTC))
    assert "2020-01-01" in boss.get("/dashboard/").text
    finish_background_work()
    assert counted() == 6


def test_types_that_admins_add_or_rename_are_used_everywhere(small_site, me, boss):
    old = file_report(me)
    [unsent] = talk(me, DECIDED)
    Policy.current().rules.create(defect_type="渗漏", reason="本站规则")
    types = labels.built_in(small_site, Task.DEFECT_TYPE)
    labels.add(types, "小动物", None)
    labels.rename(types.labels.get(name="渗漏"), "渗漏油气", None)

    offered = me.get("/", follow=True).context["setup"]["defectTypes"]
    assert {"小动物", "渗漏油气"} <= offered.keys() and "渗漏" not in offered
    assert offered == boss.get(old["page"]).context["defect_types"]
    reply = me.post("/api/v1/assessments/", {"text": DECIDED}, "json").json()
    assert reply["findings"][0]["defect_type"] == "渗漏油气"
    assert "本站规则" in reply["escalation_reasons"]
    assert submit(me, unsent).status_code == 201
    assert file_report(me, defect_type="渗漏油气")["overridden"] == []
    assert me.get(REPORTS, {"defect_type": "渗漏油气"}).json()["count"] == 3
    assert [bar.label for bar in boss.get("/dashboard/").context["types"]] == ["渗漏油气"]
    ruling = {"revision": 1, "defect_type": "小动物", "note": "现场核实"}
    confirmed = boss.post(f"{REPORTS}{old['id']}/confirm/", ruling, "json").json()
    assert confirmed["defect_type"] == "小动物"

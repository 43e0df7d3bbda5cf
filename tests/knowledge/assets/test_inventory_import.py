from datetime import date

import pytest

from knowledge.assets.models import Asset, Bay, Station
from knowledge.files.tables import TableError
from tests.helpers import quietly
from tests.inventories import LISTED, plan_of, take_in, workbook

pytestmark = pytest.mark.django_db


def counts(summary):
    return summary["added"], summary["changed"], summary["unchanged"]


def test_a_workbook_as_utilities_keep_it(pack):
    summary = take_in(pack, workbook(), name="台账.xlsx")
    first, second, breaker = Asset.objects.order_by("id")
    assert [str(first), str(second)] == ["110kV城东变电站 #1主变", "110kV城东变电站 #2主变"]
    assert (first.voltage, first.maker, first.in_service) == ("110kV", "甲厂", date(2015, 6, 30))
    assert (second.in_service, second.attributes) == (date(2018, 3, 1), {"冷却方式": "ONAN"})
    assert (str(breaker), breaker.code) == ("35kV西山变电站 301", "20240001")
    assert (breaker.equipment, breaker.voltage) == ("真空断路器", "35kV")
    assert not summary["warnings"]


@pytest.mark.parametrize(
    ("name", "kind", "model", "equipment"),
    [
        ("1号主变", "油浸式变压器", "", "油浸变压器"),
        ("1号主变", "干式变压器", "", "干式变压器"),
        ("1号主变", "主变压器", "SCB13-2500/35", "干式变压器"),
        ("1号主变", "主变压器", "SFSZ11-180000/220", "油浸变压器"),
        ("1号主变", "主变压器", "", ""),
        ("1号站用变", "干式变压器", "", "干式站用（接地）变"),
        ("1号主变", "断路器", "LW36-126", "SF6断路器"),
        ("1号主变A相套管", "主变压器", "", ""),
    ],
)
def test_the_kind_is_taken_only_where_the_inventory_tells_it(pack, name, kind, model, equipment):
    take_in(pack, f"站名,名称,类型,型号\n城东变,{name},{kind},{model}")
    assert Asset.objects.get().equipment == equipment


def test_importing_again_changes_nothing(pack):
    assert counts(take_in(pack)) == (16, 0, 0)
    assert counts(take_in(pack)) == (0, 0, 16)
    assert (Station.objects.count(), Bay.objects.count(), Asset.objects.count()) == (5, 3, 16)


def test_other_spellings_update_and_blanks_erase_nothing(pack):
    take_in(pack)
    before = Asset.objects.get(code="ZB-0001")
    again = (
        "站名,名称,厂家,型号,电压,编码\n城东站,一号主变压器,乙厂,,220,\n西山变,3号主变,,,,zb0003"
    )
    assert counts(take_in(pack, again)) == (0, 2, 0)
    after = Asset.objects.get(pk=before.pk)
    assert (after.maker, after.voltage, after.model) == ("乙厂", "220kV", before.model)
    assert (after.bay, after.code) == (before.bay, "ZB-0001")
    assert after.updated_at > before.updated_at
    assert Asset.objects.get(code="zb0003").name == "3号主变"


def test_namesakes_at_another_voltage_or_phase_are_other_assets(pack):
    take_in(pack, "站名,名称,相别\n城东变,10kV 1号电容器,\n城东变,101流变,A")
    more = "站名,名称,相别\n城东变,35kV 1号电容器,\n城东变,101流变,B"
    assert counts(take_in(pack, more)) == (2, 0, 0)


def test_merged_cells_saved_as_csv_hold_for_the_rows_below(pack):
    take_in(pack, "站名,间隔,名称\n城东变,甲线,101开关\n,,1011刀闸\n西山变,,1号主变")
    assert [(a.station.name, a.bay and a.bay.name) for a in Asset.objects.order_by("id")] == [
        ("城东变", "甲线"),
        ("城东变", "甲线"),
        ("西山变", None),
    ]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *((x, date(2015, 6, 30)) for x in ("2015.6.30", "20150630", "42185", "30/06/2015")),
        ("2015-06-30 00:00:00", date(2015, 6, 30)),
        ("30 Jun 2015", date(2015, 6, 30)),
        ("01/02/2015", None),
        ("2015-13-01", None),
    ],
)
def test_a_doubtful_date_is_kept_as_written_with_a_warning(pack, written, day):
    summary = take_in(pack, f"站名,名称,投运日期\n城东变,1号主变,{written}")
    asset = Asset.objects.get()
    assert asset.in_service == day
    assert (summary["warning_count"], asset.attributes) == (
        (0, {}) if day else (1, {"投运日期": written})
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("南湖变,,9号主变,,,,ZB-0001", "同一台设备"),
        ("南湖变,,9号主变,,,,1.23457E+17", "舍入"),
        (f"南湖变,,{'长' * 101},,,,", "100"),
    ],
)
def test_one_bad_row_changes_nothing(pack, row, cause):
    plan = plan_of(pack, LISTED + row)
    [(where, error)] = plan.errors
    assert where == "18" and cause in error
    with pytest.raises(TableError):
        plan.carry_out(quietly)
    assert not Station.objects.exists()


def test_the_other_dates_tell_the_order_of_day_and_month(pack):
    take_in(pack, "站名,名称,投运日期\n城东变,1号主变,01/02/2015\n城东变,2号主变,30/06/2015")
    assert Asset.objects.get(name="1号主变").in_service == date(2015, 2, 1)


def test_a_row_that_could_be_either_of_two_assets_is_refused(pack):
    take_in(pack)
    assert "同名" in plan_of(pack, "站名,名称\n城东变,1号电容器").errors[0][1]


def test_a_file_without_stations_needs_one_named(pack):
    assert "站名" in plan_of(pack, "名称,型号\n1号主变,SZ11").errors[0][1]
    take_in(pack, "名称,型号\n1号主变,SZ11", station="城东变")
    assert str(Asset.objects.get()) == "城东变 1号主变"


def test_a_plan_made_before_another_import_is_not_carried_out(pack):
    stale = plan_of(pack, LISTED)
    take_in(pack)
    with pytest.raises(TableError):
        stale.carry_out(quietly)
    assert Asset.objects.count() == 16

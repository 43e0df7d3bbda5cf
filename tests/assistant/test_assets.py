import io
import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from assistant.models import Message, Team
from knowledge.assets import uploads
from knowledge.assets.models import Asset, Revision, Station, Upload
from tests.assistant.filing import REPORTS, file_report, submit, talk
from tests.helpers import DECIDED
from tests.inventories import LISTED, take_in, workbook

IMPORT = "/admin/assets/asset/import/"


@pytest.fixture
def listed(small_site):
    take_in(small_site)
    return {asset.code: asset for asset in Asset.objects.exclude(code="")}


@pytest.fixture
def chief(as_user, member, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return as_user(member("chief", is_staff=True))


def test_the_form_is_filled_from_the_asset_and_the_report_links_to_it(
    listed, me, as_user, stranger
):
    [draft] = talk(me, "我在北郊变", DECIDED)
    form, asset = draft["form"], listed["ZB-0004"]
    assert (form["station"], form["asset"], form["voltage"]) == ("220kV北郊变", "1号主变", "220kV")
    report = submit(me, draft).json()
    assert report["asset_record"] == asset.pk
    assert asset.get_absolute_url() in me.get(report["page"]).text
    assert report["page"] in me.get(asset.get_absolute_url()).text
    assert report["page"] not in as_user(stranger).get(asset.get_absolute_url()).text
    assert me.get(REPORTS, {"asset_record": asset.pk}).json()["count"] == 1
    assert me.get(REPORTS, {"asset_record": asset.pk + 1}).json()["count"] == 0


def test_a_report_links_to_the_asset_that_its_form_names(listed, me):
    [draft] = talk(me, f"北郊变{DECIDED}")
    assert submit(me, draft, asset="#2主变").json()["asset_record"] == listed["ZB-0005"].pk
    assert file_report(me, station="城东")["asset_record"] == listed["ZB-0001"].pk
    assert file_report(me, asset="ZB-0002")["asset_record"] == listed["ZB-0002"].pk
    assert file_report(me, station="南湖变")["asset_record"] is None
    assert file_report(me)["asset_record"] is None


def test_the_teams_station_holds_once_a_named_one_is_stale(listed, me):
    Team.objects.get().stations.add(listed["ZB-0001"].station)
    conversation = uuid4()
    talk(me, "我在北郊变", conversation=conversation)
    Message.objects.update(sent_at=timezone.now() - timedelta(days=1))
    [draft] = talk(me, DECIDED, conversation=conversation)
    assert draft["form"]["station"] == "110kV城东变电站"


def test_the_commands(small_site, tmp_path, monkeypatch):
    def run(*arguments):
        printed = io.StringIO()
        call_command(*arguments, "--json", stdout=printed, stderr=io.StringIO())
        return [json.loads(line) for line in printed.getvalue().splitlines()]

    file = tmp_path / "台账.csv"
    file.write_text(LISTED + "南湖变,,9号主变,,,,ZB-0001", encoding="gbk")
    with pytest.raises(CommandError, match="row 18"):
        run("import_inventory", file)
    file.write_text(LISTED, encoding="gbk")
    assert run("import_inventory", file, "--dry-run")[0]["added"] == 16
    assert not Asset.objects.exists()
    run("import_inventory", file)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"到北郊变了\n{DECIDED}\n\n{DECIDED}\n"))
    _arrival, there, anywhere = run("chat")
    assert there["findings"][0]["asset_record"]["code"] == "ZB-0004"
    assert anywhere["findings"][0]["asset_record"] is None
    [reply] = run("assess", f"城东变{DECIDED}")
    assert reply["findings"][0]["asset_record"]["code"] == "ZB-0001"


@pytest.mark.parametrize("at_once", [10**6, 0])
def test_the_admin_previews_and_then_imports(chief, me, monkeypatch, settings, at_once):
    monkeypatch.setattr(uploads, "AT_ONCE", at_once)
    settings.XUNJIAN_COMMAND_RUNNER = "django.core.management.call_command"
    preview = chief.post(IMPORT, {"file": SimpleUploadedFile("台账.xlsx", workbook())}).url
    assert "#2主变" in chief.get(preview).text
    assert me.post(preview).status_code == me.get(IMPORT).status_code == 302
    assert not Asset.objects.exists()
    assert "已导入" in chief.post(preview, follow=True).text
    assert Asset.objects.count() == 3
    assert "#1主变" in chief.get("/admin/assets/asset/", {"q": "城东变 甲厂"}).text


def test_a_damaged_upload_says_so(chief):
    damaged = SimpleUploadedFile("台账.xlsx", workbook()[:500])
    assert "台账.xlsx" in chief.post(IMPORT, {"file": damaged}, follow=True).text
    assert Upload.objects.get().status == "failed"


def test_an_edit_in_the_admin_counts_in_the_next_reply(listed, chief, me):
    asset = listed["ZB-0004"]
    assert talk(me, f"北郊变{DECIDED}")[0]["form"]["voltage"] == "220kV"
    edited = {"station": asset.station_id, "name": "7号主变", "voltage": "330"}
    assert chief.post(f"/admin/assets/asset/{asset.pk}/change/", edited).status_code == 302
    assert talk(me, f"北郊变{DECIDED.replace('1', '7')}")[0]["form"]["voltage"] == "330kV"
    everything = {"action": "delete_selected", "post": "yes"}
    everything["_selected_action"] = [station.pk for station in Station.objects.all()]
    chief.post("/admin/assets/station/", everything)
    assert not Revision.objects.exists()

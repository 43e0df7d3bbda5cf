from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from assistant.models import Policy, Report
from assistant.reports import photos
from tests.assistant.filing import (
    REPORTS,
    code,
    decide,
    file_report,
    filled,
    picture,
    submit,
    talk,
    workbook,
)
from tests.helpers import DECIDED, JOB, OFF_TOPIC, OPEN

AT_STATION = "220kV青墩变" + DECIDED


def hours_allowed(report):
    found, due = (datetime.fromisoformat(report[name]) for name in ("found_at", "due_at"))
    return round((due - found) / timedelta(hours=1))


def attach(client, report, content):
    upload = {"photo": SimpleUploadedFile("a.jpg", content)}
    return client.post(f"{REPORTS}{report['id']}/photos/", upload)


def test_each_finding_has_one_form_that_follows_the_conversation(me):
    conversation = uuid4()

    def say(*texts):
        return talk(me, *texts, conversation=conversation)

    (asked,) = say("220kV青墩变" + OPEN)
    (answered,) = say(OFF_TOPIC, "每3秒一滴，油位正常")
    form = answered["form"]
    assert answered["client_id"] == asked["client_id"]
    assert (form["station"], form["asset"], form["voltage"]) == ("青墩变", "1号主变", "220kV")
    assert (form["defect_type"], form["level"], "3s" in form["readings"]) == ("渗漏", "严重", True)
    assert [clause["id"] for clause in answered["check"]["clauses"]] == ["D0691"]

    (corrected,) = say("不对，是冒烟")
    assert (corrected["client_id"], corrected["form"]["level"]) == (asked["client_id"], "危急")

    drafts = say(JOB, "2号主变油箱渗油", "油枕油位过高")
    assert [draft["form"]["kind"] for draft in drafts] == ["defect", "job", "defect", "defect"]
    assert [draft["form"]["part"] for draft in drafts] == ["油箱", "", "油箱", "储油柜"]
    assert [submit(me, draft).status_code for draft in drafts] == [201] * 4


def test_a_resubmit_files_nothing_twice_and_a_stale_one_overwrites_nothing(me, as_user, inspector):
    (draft,) = talk(me, AT_STATION)
    with ThreadPoolExecutor(3) as threads:
        sent = threads.map(
            lambda client: submit(client, draft), [as_user(inspector) for _ in "abc"]
        )
        assert sorted(response.status_code for response in sent) == [200, 200, 201]
    assert code(submit(me, draft, station="菱塘变")) == (409, "conflict")
    amended = submit(me, draft, station="菱塘变", revision=1).json()
    assert [event["action"] for event in amended["events"]] == ["submit", "amend"]
    assert code(submit(me, draft)) == (409, "conflict")
    assert Report.objects.get().station == "菱塘变"


def test_what_does_not_fit_the_description_is_pointed_out_and_needs_a_reason(me):
    (draft,) = talk(me, DECIDED)
    (undecided,) = talk(me, OPEN)

    def misfits(draft, **edits):
        checked = me.post(REPORTS + "check/", filled(draft, **edits), "json").json()["check"]
        return {misfit["field"]: misfit["expected"] for misfit in checked["misfits"]}

    smoke = {"description": "油箱冒烟", "readings": ""}
    slow = "主变油箱漏油，每9秒一滴，油位正常"
    assert misfits(draft) == misfits(undecided) == misfits(undecided, level="危急") == {}
    assert misfits(draft, level="一般") == misfits(draft, level="危急") == {"level": "严重"}
    assert misfits(undecided, level="一般") == {"level": "严重"}
    assert misfits(undecided, readings="每9秒一滴，油位正常") == {"level": "一般"}
    assert misfits(draft, defect_type="锈蚀老化") == {"defect_type": "渗漏"}
    assert misfits(draft, **smoke) == {"defect_type": "过热烧损", "level": "危急"}
    assert misfits(draft, description=slow, readings="", level="一般") == {}
    assert misfits(draft, description=slow, level="一般") == {"level": "严重"}
    assert misfits(draft, readings="每9秒一滴", level="一般") == {"level": "严重"}
    assert misfits(draft, description="一切正常", readings="") == {"description": None}
    (job,) = talk(me, JOB)
    assert misfits(job, voltage="110") == {}
    assert misfits(job, voltage="500kV") == {"voltage": None, "level": "III"}
    assert misfits(draft, due_at="2099-01-01T00:00") == {"due_at": None}

    assert code(submit(me, draft, level="一般", override_reason=" ")) == (400, "reason_required")
    report = submit(me, draft, level="一般", override_reason="已紧固").json()
    assert (report["standard_level"], report["overridden"]) == ("严重", ["level"])


def test_the_deadline_follows_the_level_and_the_policy(me):
    smoke = {"description": "主变油箱冒烟", "defect_type": "过热烧损", "level": "危急"}
    assert hours_allowed(file_report(me)) == 30 * 24
    assert hours_allowed(file_report(me, **smoke)) == 24
    assert file_report(me, description="主变油箱渗油", level="一般")["due_at"] is None
    Policy.objects.update(fix_hours=[8, 168])
    assert hours_allowed(file_report(me)) == 168


def test_a_bad_form_gets_a_clear_error_and_files_nothing(me, as_user, stranger):
    (draft,) = talk(me, DECIDED)
    for edits in [
        {"level": "IV"},
        {"defect_type": "别的"},
        {"kind": "other"},
        {"asset": " "},
        {"description": "油" * 2001},
        {"station": "\x00"},
        {"due_at": "0001-01-01T00:00"},
        {"revision": 10**30},
    ]:
        assert code(submit(me, draft, **edits)) == (400, "invalid"), edits
    assert code(me.post(REPORTS, [], "json")) == (400, "invalid")
    assert code(submit(me, draft, finding=999)) == (404, "not_found")
    assert code(submit(as_user(stranger), draft)) == (404, "not_found")
    assert not Report.objects.exists()


def test_staff_confirm_and_close_but_nobody_confirms_their_own(me, as_user, supervisor):
    staff, report = as_user(supervisor), file_report(me, client_id="a")
    assert code(decide(me, report, "confirm")) == (403, "permission_denied")
    assert code(decide(me, report, "close")) == (403, "permission_denied")
    assert code(decide(staff, file_report(staff), "confirm")) == (403, "permission_denied")

    amended = me.post(REPORTS, report | {"client_id": "a", "station": "青墩变"}, "json").json()
    assert code(decide(staff, report, "confirm")) == (409, "conflict")  # not what they read
    assert decide(staff, amended, "confirm").json()["status"] == "confirmed"
    assert code(decide(staff, amended, "confirm")) == (409, "conflict")
    late = amended | {"client_id": "a", "station": "菱塘变"}
    assert code(me.post(REPORTS, late, "json")) == (409, "conflict")

    assert staff.post(report["page"], {"revision": 2, "action": "close"}).status_code == 400
    assert (
        staff.post(report["page"], {"revision": 2, "action": "close", "note": "已换垫"}).status_code
        == 302
    )
    assert "已换垫" in me.get(report["page"]).text
    assert Report.objects.get(pk=report["id"]).status == "closed"


def test_every_way_to_a_report_obeys_the_same_access(
    me, as_user, member, stranger, supervisor, client
):
    report = file_report(me, station="青墩变")
    photo = attach(me, report, picture()).json()["url"]

    def reaches(who):
        single = [who.get(url) for url in (report["page"], f"{REPORTS}{report['id']}/", photo)]
        lists = [who.get(url) for url in ("/reports/", REPORTS)]
        exports = [who.get(url) for url in ("/reports/?export=1", REPORTS + "export/")]
        return {
            *(response.status_code == 200 for response in single),
            *("青墩变" in response.text for response in lists),
            *(r.status_code == 200 and workbook(r).active.max_row > 1 for r in exports),
        }

    staff, colleague = as_user(supervisor), as_user(member("colleague"))
    assert [reaches(who) for who in (me, staff, colleague)] == [{True}] * 3
    decide(staff, report, "confirm")
    outsiders = as_user(stranger), as_user(member("other", "supervisor", "south")), client
    assert [reaches(who) for who in outsiders] == [{False}] * 3
    assert attach(colleague, report, picture("blue")).status_code == 403
    assert colleague.delete(photo).status_code == 403


def test_a_photo_is_checked_and_only_its_pixels_are_kept(me, monkeypatch):
    report, exif = file_report(me), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a private note"  # turned on its side; the maker
    sideways = picture(format="JPEG", size=(4000, 1000), exif=exif) + b"<script>"
    photo = attach(me, report, sideways).json()
    served = me.get(photo["url"])
    assert served["Content-Type"] == "image/jpeg"
    assert Image.open(BytesIO(served.content)).size == (640, 2560)
    assert b"private" not in served.content and b"<script>" not in served.content
    assert attach(me, report, sideways).json() == photo

    for content in b"<svg onload=x>", picture(format="GIF"), sideways[:2000]:
        assert code(attach(me, report, content)) == (400, "invalid_photo")
    for limit in "MOST_BYTES", "MOST_PIXELS", "MOST_PHOTOS":
        with monkeypatch.context() as patch:
            patch.setattr(photos, limit, 1)
            assert code(attach(me, report, picture()))[1] in ("too_large", "too_many_photos")
    assert me.delete(photo["url"]).status_code == 204
    assert me.get(photo["url"]).status_code == 404


def test_the_same_defect_on_the_same_asset_is_warned_of_until_closed(
    me, as_user, member, stranger, supervisor
):
    staff, colleague = as_user(supervisor), as_user(member("colleague"))
    report = file_report(colleague, station="220kV 青墩变电站", asset="#1主变压器", part="油箱")
    (afar,) = talk(as_user(stranger), AT_STATION)
    assert (afar["already_open"], afar["similar"]) == ({"reports": [], "unseen": 1}, [])
    (draft,) = talk(me, AT_STATION)

    def warned(draft, **edits):
        found = me.post(REPORTS + "check/", filled(draft, **edits), "json").json()["already_open"]
        return [each["id"] for each in found["reports"]] == [report["id"]]

    decide(staff, report, "confirm")
    assert all(warned(draft, asset=name) for name in ("1号主变", "一号主变", "01#主变"))
    assert warned(draft, station="")
    assert not any(warned(draft, asset=name) for name in ("2号主变", "11号主变", "1号电抗器"))
    assert not warned(draft, station="菱塘变") and not warned(draft, part="套管")
    assert not warned(talk(me, "220kV青墩变1号主变油箱冒烟")[0])
    decide(staff, report, "close")
    assert not warned(draft)

    leak, smoke = talk(me, "菱塘变3号主变油箱渗油", "4号主变油箱冒烟")
    assert ([each["id"] for each in leak["similar"]], smoke["similar"]) == ([report["id"]], [])


def test_reports_are_searched_and_listed_in_a_fixed_number_of_queries(me):
    def queries():
        with CaptureQueriesContext(connection) as made:
            me.get("/reports/"), me.get(REPORTS), me.get(REPORTS + "export/")
        return len(made)

    def found(**query):
        return [report["id"] for report in me.get(REPORTS, query).json()["results"]]

    late = file_report(me, station="青墩变", due_at="2020-01-01T00:00")["id"]
    with_one = queries()
    seep = file_report(me, asset="#2主变", description="主变油箱渗油", level="一般")["id"]
    assert queries() == with_one
    assert found() == found(q="油箱", status="open") == [seep, late]
    assert found(q="青墩 漏油") == found(status="overdue") == found(q=f"#{late}") == [late]
    assert found(level="一般") == found(q="2号主变") == [seep]
    assert found(q="%") == found(until="2020-01-01") == found(q="#" + "9" * 30) == []
    assert me.get("/reports/", {"since": "never"}).status_code == 400


def test_users_text_stays_text_in_pages_and_in_excel(me):
    typed = {"station": "=1+1", "asset": "<r><t>x</t></r>", "part": "{=SUM(1)}", "voltage": "＋1"}
    report = file_report(
        me, **typed, readings="http://example.invalid", level="危急", override_reason="@a"
    )
    row = workbook(me.get(REPORTS + "export/")).active[2]
    assert {*typed.values(), "@a", "危急"} <= {cell.value for cell in row}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in row)
    assert all("&lt;r&gt;" in me.get(url).text for url in ("/reports/", report["page"]))

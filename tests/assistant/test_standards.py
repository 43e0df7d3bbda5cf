"""Editing the standards in the admin, and what inspectors see of it."""

import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from assistant.models import Assessment, Escalation
from assistant.standards.models import Preview, Shift
from assistant.standards.previews import replaying
from knowledge.editing import aliases, criteria, drafts, publishing
from knowledge.models import Change
from knowledge.pack import DEFECTS
from knowledge.store import current_pack
from tests.editing import edit, level_of, publish, rows_of
from tests.helpers import DECIDED, JOB, OPEN, cited, quietly

PAGES = "/admin/knowledge/standard/"
ROW = f"{PAGES}criteria/{DEFECTS}/?id=D0691"
TABLE = """设备种类,部位,缺陷描述,分类依据,缺陷分类
储能变流器,散热器,发热,热点温度 >= 80 ℃,严重
储能变流器,柜门,锈蚀,/,一般
储能变流器,风道,堵塞,<b>专家会商</b>认为不宜运行,危急"""


@pytest.fixture
def office(small_site, admin_client):
    return admin_client


@pytest.fixture
def say(me, monkeypatch):
    monkeypatch.setattr("assistant.web.api.assessments.PATIENCE", 120)

    def say(text, conversation=None):
        body = {"text": text, "conversation": conversation or uuid4()}
        return me.post("/api/v1/assessments/", body, "json").json()

    return say


def run_here(*command):
    call_command(*command)


def upload(client, kind, filename, content, **fields):
    form = {"upload": kind, f"{kind}-file": SimpleUploadedFile(filename, content)}
    return client.post(PAGES, form | {f"{kind}-{k}": v for k, v in fields.items()}, follow=True)


def send(client, url, **cells):
    form = client.get(url).context["form"]
    return client.post(url, {field.name: field.value() or "" for field in form} | cells)


def publish_draft(client):
    seen = client.get(PAGES + "draft/").context["signature"]
    return client.post(PAGES + "draft/", {"publish": seen}, follow=True)


def test_an_upload_is_approved_beside_its_wording_and_published(office):
    refused = upload(office, "standard", "t.xlsx", b"PK\x03\x04 cut short", name="厂标")
    assert "损坏" in refused.text and not Change.objects.exists()
    review = upload(office, "standard", "t.csv", TABLE.encode(), name="厂标").text
    assert "热点温度 &gt;= 80 ℃" in review and "热点温度不低于80℃" in review
    assert "<b>专家会商" not in review
    hot, rusty, blocked = drafts.waiting()
    office.post(PAGES + "review/", {"reject": rusty.pk, "ticked": hot.pk})
    office.post(PAGES + "review/", {"approve": "", "ticked": [hot.pk, "x"]})
    send(office, f"{PAGES}review/{blocked.pk}/", when="", verified="on")
    assert rows_of("厂标") == []
    assert "已生效" in publish_draft(office).text
    assert [(row.part, row.verified) for row in rows_of("厂标")] == [
        ("散热器", False),
        ("风道", True),
    ]
    assert level_of("储能变流器风道堵塞") == "危急"
    upload(office, "standard", "t.csv", TABLE.replace("80", "90").encode(), name="厂标")
    assert drafts.waiting().exists()
    office.post(PAGES + "review/?standard=厂标", {"discard": ""})
    assert not drafts.waiting().exists()
    office.post(PAGES + "withdraw/?standard=厂标")
    publish_draft(office)
    assert rows_of("厂标") == []


def test_a_form_says_what_is_wrong_and_overwrites_nobody(office):
    assert "缺少单位" in send(office, ROW, when="滴油间隔 < 5").text
    assert "读不懂" in send(office, ROW, when="看着办").text
    seen = office.get(ROW).context["form"]["seen"].value()
    assert send(office, ROW, grade="危急").status_code == 302
    assert "别人刚刚改过" in send(office, ROW, seen=seen, grade="一般").text
    assert [(c.author, c.after["grade"]) for c in Change.objects.all()] == [("admin", "危急")]


def test_a_job_row_is_added_with_its_voltage_as_people_write_it(office):
    cells = {"standard": "厂标", "object": "母线保护", "work": "改造", "level": "II"}
    send(office, f"{PAGES}criteria/job_risk/", voltage="≥500kV", **cells)
    publish_draft(office)
    assert level_of("750kV母差保护改造") == "II"


def test_rows_are_found_by_alias_and_verified_in_bulk(office):
    office.post(PAGES + "criteria/?q=油枕", {"verify": "", "every": "on"})
    verified = [row for row in drafts.pack().criteria.values() if row.verified]
    assert verified and all("储油柜" in r.component + r.part + r.phenomenon for r in verified)


def test_two_admins_edit_one_terms_aliases(office):
    (item, *_) = office.get(PAGES + "terms/?q=油箱").context["items"]
    aliases.add("油箱", "大罐子", "bob")
    typed = item["seen"].replace("钟罩", "") + "，铁壳子"
    office.post(PAGES + "terms/", {"term": "油箱", "seen": item["seen"], "aliases": typed})
    meant = [aliases.meanings(drafts.pack(), word) for word in ("铁壳子", "大罐子", "钟罩")]
    assert meant == [{"油箱"}, {"油箱"}, set()]


def test_a_pack_is_downloaded_and_uploaded_and_a_version_put_back(office):
    publish("D0691", grade="危急")
    archive = office.get("/admin/knowledge/knowledgeversion/2/export/").getvalue()
    office.post("/admin/knowledge/knowledgeversion/1/change/")
    assert level_of(DECIDED) == "严重"
    upload(office, "pack", "pack.zip", archive)
    differences = office.get(f"{PAGES}draft/{drafts.approved().get().pk}/").context["items"]
    assert [item["id"] for item in differences] == ["D0691"]
    publish_draft(office)
    assert level_of(DECIDED) == "危急"


def test_the_preview_lists_lowered_answers_first_and_skips_the_unrelated(office, say, settings):
    settings.XUNJIAN_COMMAND_RUNNER = f"{__name__}.run_here"
    slow = DECIDED.replace("3", "20")
    english = "main transformer tank leaking oil, one drop every 3 seconds, oil level normal"
    raised, renamed = "主变油箱漏油，每20秒一滴，油位正常", "1号主变铁壳子锈蚀"
    for text in raised, slow, DECIDED, DECIDED, english, renamed, JOB, "主变呼吸器硅胶变色":
        say(text)
    edit("D0691", grade="一般")
    edit(cited(say(slow))[0], grade="严重")
    aliases.add("储油柜", "铁壳子", "ann")
    office.post(PAGES + "draft/preview/")
    shown = office.get(PAGES + "draft/preview/").context
    found = [(shift.way, shift.text, shift.times) for shift, _was, _now in shown["items"]]
    assert set(found[:2]) == {(Shift.Way.LOWERED, DECIDED, 2), (Shift.Way.LOWERED, english, 1)}
    assert {text for way, text, _ in found if way == Shift.Way.RAISED} == {raised, slow}
    assert (shown["preview"].status, shown["preview"].total) == ("done", 5)
    replaying.run(replaying.queue(is_thorough=True), quietly)
    assert Preview.objects.get().total == 7
    assert set(Shift.objects.values_list("way", "text", "times")) == set(found)
    edit("D0691", clause="表9")
    assert office.get(PAGES + "draft/").context["preview"] is None


def test_a_criterion_is_still_served_as_it_was_cited(me, say):
    reply, url = say(DECIDED), "/api/v1/criteria/D0691/"
    publish("D0691", grade="危急")
    then = me.get(url, {"knowledge_version": reply["knowledge_version"]}).json()
    assert (then["level"], then["in_force"], me.get(url).json()["level"]) == ("严重", False, "危急")
    criteria.remove([(DEFECTS, "D0691")], "ann")
    publishing.publish("ann")
    assert [me.get(url).json()[key] for key in ("level", "in_force")] == ["危急", False]
    assert me.get(url, {"knowledge_version": "v9\0"}).status_code == 404
    assert me.get(reply["url"]).json()["findings"] == reply["findings"]


def test_a_publish_may_raise_an_open_matter_and_never_lowers_one(say):
    chat = uuid4()
    say(OPEN + "，油位正常", chat)
    publish("D0691", grade="危急")
    raised = say("每3秒一滴", chat)
    assert (raised["level"], raised["knowledge_version"]) == ("危急", current_pack().version)
    publish("D0691", grade="一般")
    for text in "为什么", "今天食堂吃什么", "每2秒一滴":
        assert say(text, chat)["knowledge_version"] == raised["knowledge_version"]
    assert Assessment.objects.latest("created_at").reply["level"] == "危急"
    assert not Escalation.objects.get().sightings.get().is_withdrawn
    assert say(DECIDED.replace("1号", "2号"), chat)["level"] == "一般"


def test_a_yes_answers_the_question_that_was_asked(say):
    place = {"standard": "厂标", "equipment": "储能变流器", "phenomenon": "锈蚀"}
    row = criteria.revised(DEFECTS, None, place | {"when": "影响散热 = 是", "grade": "严重"}, False)
    criteria.save(DEFECTS, None, row, "ann")
    publishing.publish("ann")
    chat = uuid4()
    assert say("储能变流器锈蚀", chat)["question"]["fact"] == "影响散热"
    publish(row["id"], when="已经锈穿 = 是", grade="危急")
    assert say("是", chat)["level"] == "严重"


def test_every_page_is_in_english(office):
    edit("D0691", grade="危急")
    office.post("/language/", {"language": "en"})
    pages = ["", "criteria/", "bands/", "review/", "draft/", "draft/preview/", "withdraw/"]
    others = ["knowledgeversion/", "knowledgeversion/1/change/", "change/"]
    others += [f"change/{Change.objects.get().pk}/change/"]
    for url in [*(PAGES + page for page in pages), *(f"/admin/knowledge/{o}" for o in others)]:
        text = office.get(url).text.partition('id="content"')[2]
        assert text and not re.findall("[一-鿿]+", re.sub(r'value="[^"]*"', "", text)), url

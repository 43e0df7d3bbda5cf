import copy
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import aliases, criteria, drafts, published, publishing
from knowledge.editing.coverage import all_flaws
from knowledge.editing.standards.withdrawing import withdraw
from knowledge.models import Change, KnowledgeVersion
from knowledge.pack import DEFECTS, JOBS
from knowledge.store import current_pack
from tests.editing import edit, level_of, publish
from tests.helpers import DECIDED, reply_to


def test_an_edit_waits_in_the_draft_and_then_takes_effect_at_once(small_site):
    heard = []

    def listen(version, **_):
        heard.append(version)

    published.connect(listen)
    edit("D0691", grade="危急")
    assert level_of(DECIDED) == "严重"
    version = publishing.publish("bob")
    assert (level_of(DECIDED), heard) == ("危急", [version.name])
    change = Change.objects.get()
    assert (change.author, change.version.author) == ("ann", "bob")
    assert (change.before["grade"], change.after["grade"]) == ("严重", "危急")
    assert publishing.publish("bob") is None


def test_finding_the_pack_in_force_is_one_query(small_site, django_assert_num_queries):
    with django_assert_num_queries(1):
        current_pack()


def test_verifying_shows_in_citations_and_lapses_with_an_edit(small_site):
    def citation():
        clause = reply_to(current_pack(), DECIDED)["findings"][0]["clauses"][0]
        return clause["verified"], clause["note"]

    criteria.mark([(DEFECTS, "D0691")], True, "ann")
    publishing.publish("ann")
    assert citation() == (True, "")
    assert edit("D0691") == []
    publish("D0691", when="滴油间隔 < 4 s & 油位 = 正常")
    assert citation() == (False, "条目由本站导入或修改，尚未核对")


def test_an_edit_that_would_misgrade_is_refused(small_site):
    for cells, said in [
        ({"when": "滴油间隔 < 5 光年"}, "没有单位“光年”"),
        ({"when": "滴油间隔 < 5 mm"}, "不是一类"),
        ({"when": "滴油间隔 < 5"}, "缺少单位"),
        ({"when": "滴油间隔 = 很快"}, "是数值"),
        ({"when": "油位 > 5 mm"}, "是选项"),
        ({"when": "滴油间隔 < 5 s & 滴油间隔 > 1 min"}, "不可能同时成立"),
        ({"when": "油位 = 正常 & 油位 != 正常"}, "不可能同时成立"),
        ({"equipment": "油浸变压器;"}, "不能为空"),
        ({"equipment": "漏油"}, "漏油 is both"),
        ({"grade": "特急"}, "特急"),
    ]:
        with pytest.raises(PackError, match=said):
            edit("D0691", **cells)
    assert not Change.objects.exists()


def test_an_edit_made_on_a_stale_row_is_refused(small_site):
    seen = drafts.entries().get((DEFECTS, "D0691"))
    edit("D0691", grade="危急")
    with pytest.raises(PackError, match="别人刚刚改过 D0691"):
        criteria.save(DEFECTS, seen, seen | {"clause": "表9"}, "bob")


def test_a_draft_that_grew_since_it_was_seen_is_not_published(small_site):
    edit("D0691", grade="危急")
    seen = drafts.signature()
    edit("D0692", grade="一般", author="bob")
    with pytest.raises(PackError, match="又有变动"):
        publishing.publish("ann", seen=seen)


def test_two_admins_publishing_at_once_lose_nothing(small_site, monkeypatch):
    mine, theirs = edit("D0691", grade="危急"), aliases.add("油箱", "铁壳子", "bob")
    together, check, calls = Barrier(2), publishing.checked, []

    def both_start_from_one_version(content):
        calls.append(content)
        if len(calls) <= 2:
            together.wait(60)
        return check(content)

    def run(changes):
        try:
            return publishing.publish("admin", only=changes).number
        finally:
            connection.close()

    monkeypatch.setattr(publishing, "checked", both_start_from_one_version)
    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(run, [mine, theirs])) == [2, 3]
    assert level_of(DECIDED.replace("油箱", "铁壳子")) == "危急"


def test_taking_a_change_back_takes_those_made_on_top_of_it(small_site):
    first = edit("D0691", grade="危急")
    edit("D0691", clause="表9")
    kept = edit("D0692", clause="表9")
    assert drafts.take_back(first, "bob") == 2
    assert list(drafts.approved()) == kept


def test_an_earlier_version_comes_back_as_a_new_one(small_site):
    publish("D0691", grade="一般")
    back = publishing.put_back(KnowledgeVersion.objects.get(number=1), "bob")
    assert (back.number, current_pack().content) == (3, small_site.content)
    store.load_starter()
    assert current_pack().version == back.name


def test_a_proposed_alias_waits_and_is_not_proposed_twice(small_site):
    change = aliases.propose_alias("油箱", "铁壳子", "主变铁壳子渗油")
    assert aliases.propose_alias("油箱", "铁壳子") is aliases.propose_alias("油箱", "钟罩") is None
    assert publishing.publish("ann") is None
    drafts.approve([change], "ann")
    publishing.publish("ann")
    assert aliases.meanings(current_pack(), "铁壳子") == {"油箱"}


def test_a_word_that_cannot_be_an_alias_is_refused(small_site):
    for word in ["漏油", "a b", "{a|b}", "12", "", "长" * 31]:
        with pytest.raises(PackError):
            aliases.add("油箱", word, "ann")


def test_a_new_hole_and_a_new_overlap_are_found(small_site):
    def new_flaws():
        known = {flaw.key for flaw in all_flaws(small_site)}
        return [(f.is_hole, f.band) for f in all_flaws(drafts.pack()) if f.key not in known]

    place = {"standard": "厂标", "equipment": "油浸变压器", "phenomenon": "发热"}
    ids = []
    for when, grade in [
        ("热点温度 >= 60 ℃ & 热点温度 <= 80 ℃", "严重"),
        ("热点温度 > 90 ℃", "危急"),
    ]:
        row = criteria.revised(DEFECTS, None, place | {"when": when, "grade": grade}, False)
        ids += (change.address[1] for change in criteria.save(DEFECTS, None, row, "ann"))
    assert new_flaws() == [(True, "> 80℃, ≤ 90℃")]
    edit(ids[1], when="热点温度 >= 80 ℃")
    assert new_flaws() == [(False, "80℃")]
    edit(ids[0], when="热点温度 >= 60 ℃")
    assert new_flaws() == []


@pytest.fixture
def upgrade(small_site, monkeypatch, tmp_path):
    """Installs a release whose starter pack a function has changed."""

    def upgrade(change):
        content = copy.deepcopy(small_site.content)
        change(content)
        folder = shutil.copytree(store.STARTER, tmp_path / f"after-{store.current_name()}")
        (folder / "pack.yaml").write_text(folder.name)
        monkeypatch.setattr(store, "STARTER", folder)
        monkeypatch.setattr(store, "read_folder", lambda folder: content)
        store.load_starter()
        return current_pack()

    return upgrade


def test_an_upgrade_reaches_all_that_the_site_has_not_touched(upgrade):
    def release(content):
        for row in content[DEFECTS]:
            row["clause"] = "表Z"
        content[DEFECTS].append(content[DEFECTS][0] | {"id": "D9000"})
        content[JOBS].append(content[JOBS][0] | {"id": "J90"})
        content["things"]["aliases"]["油箱"] += " 大罐子"
        content["symptoms"]["aliases"]["锈蚀"] += " 铁壳子"

    edit("D0691", grade="危急")
    criteria.mark([(DEFECTS, "D0692")], True, "ann")
    criteria.remove([(DEFECTS, "D0693")], "ann")
    aliases.edit("油箱", ["铁壳子"], ["钟罩"], "ann")
    withdraw("继电保护作业风险表", "ann")
    before_upgrade = publishing.publish("ann")
    edit("D0695", grade="一般")
    for pack in upgrade(release), upgrade(release):
        clauses = {row.id: row.clause for row in pack.criteria.values()}
        assert {key for key, clause in clauses.items() if clause != "表Z"} == {"D0691", "D0692"}
        assert clauses.keys() & {"D0693", "D9000", "J90", "J01"} == {"D9000"}
        meant = [aliases.meanings(pack, word) for word in ("铁壳子", "大罐子", "钟罩")]
        assert (level_of(DECIDED), meant) == ("危急", [{"油箱"}, {"油箱"}, set()])
    assert drafts.pack().criteria["D0695"].level == "一般"
    publishing.put_back(before_upgrade, "ann")
    assert "表Z" not in {row.clause for row in current_pack().criteria.values()}
    assert aliases.meanings(current_pack(), "大罐子") == {"油箱"}


def test_an_upgrade_that_clashes_with_the_site_leaves_it_answering(upgrade):
    def release(content):
        content["symptoms"]["aliases"]["铁壳子"] = ""
        content["language"]["cues"]["brand_new"] = "新"

    aliases.add("油箱", "铁壳子", "ann")
    publishing.publish("ann")
    assert "brand_new" in upgrade(release).cues
    assert KnowledgeVersion.objects.first().cause == "held_back"
    assert level_of(DECIDED.replace("油箱", "铁壳子")) == "严重"

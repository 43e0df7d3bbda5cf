import json

import pytest
from django.core.management import CommandError, call_command

from knowledge.conditions import PackError
from knowledge.editing import criteria, drafts, publishing
from knowledge.editing.standards import deciding, importing
from knowledge.editing.standards.withdrawing import withdraw
from knowledge.importing.imported import ImportedRow
from knowledge.models import Change, KnowledgeVersion
from knowledge.pack import CLAUSES, DEFECTS
from knowledge.store import current_pack
from tests.editing import edit, level_of, publish, rows_of
from tests.helpers import DECIDED, reply_to

HOT = "储能变流器,散热器,发热,热点温度 >= 80 ℃,严重"
HOTTER = "储能变流器,散热器,发热,热点温度 >= 110 ℃,危急"
RUSTY = "储能变流器,柜门,锈蚀,/,一般"
HEADER = "设备种类,部位,缺陷描述,分类依据,缺陷分类\n"
READING = "储能变流器散热器发热，热点温度{}度"


@pytest.fixture
def command(small_site, tmp_path, capsys):
    def run(text, *options, name="厂标"):
        (tmp_path / "t.csv").write_text(text, encoding="gb18030")
        call_command("import_standard", tmp_path / "t.csv", "--name", name, "--json", *options)
        return json.loads(capsys.readouterr().out)

    return run


def test_the_command_publishes_its_own_rows_and_nobody_elses_draft(command):
    theirs = edit("D0691", grade="一般")
    assert command(HEADER + HOT)["knowledge_version"] is None
    said = command(f"{HEADER}{HOT}\n{HOTTER}", "--publish")
    assert (said["new"], said["waiting"]) == (2, 0)
    reply = reply_to(current_pack(), READING.format(120))
    (clause,) = reply["findings"][0]["clauses"]
    assert (reply["level"], reply["knowledge_version"]) == ("危急", said["knowledge_version"])
    assert (clause["standard"], clause["wording"]) == ("厂标", "热点温度 >= 110 ℃")
    assert (level_of(DECIDED), list(drafts.approved())) == ("严重", theirs)


def test_a_row_brings_its_own_unit_and_a_blank_grade_waits(command):
    lines = "水泵,轴承,振动超标,振动速度≥11.2mm/s,危急\n,,,振动速度≥4.5mm/s,"
    assert command(HEADER + lines, "--publish")["waiting"] == 1
    assert level_of("水泵轴承振动速度12mm/s") == "危急"
    assert len([row for row in current_pack().criteria.values() if row.standard == "厂标"]) == 1


def test_the_kinds_of_file_are_told_apart(command):
    command("电压等级,作业内容,风险等级\n500kV,母线保护校验,II\n35kV,母线保护校验,/", "--publish")
    command("clause,text\nC1,灭火器应定期检查\nD0691,通道不得堵塞", "--publish")
    assert level_of("500kV母线保护校验") == "II"
    command("clause,text\nC1,配电箱应上锁", "--publish", name="另一个")
    ids = [row["id"] for row in current_pack().content[CLAUSES]]
    assert (ids[0], len({*ids, "D0691"})) == ("C1", 4)


def test_a_bad_file_changes_nothing(command):
    command(HEADER + RUSTY)
    before = list(Change.objects.values())
    for text, said in [
        ("", "empty"),
        ("a,b\n1,2", "header"),
        ("设备种类,缺陷描述,严不严重\n储能变流器,锈蚀,一般", "header"),
        (f"{HEADER}{HOT}\n储能变流器,柜门,锈蚀,/,有点严重吧", "有点严重吧"),
    ]:
        with pytest.raises(CommandError, match=said):
            command(text, "--publish")
    assert (list(Change.objects.values()), KnowledgeVersion.objects.count()) == (before, 1)


def test_prose_that_is_not_understood_is_asked(load):
    load("储能变流器,风道,堵塞,经专家会商认为不宜继续运行,危急")
    reply = reply_to(current_pack(), "储能变流器风道堵塞")
    assert reply["level"] is None and "经专家会商认为不宜继续运行" in reply["question"]["text"]
    assert level_of("储能变流器风道堵塞", "是") == "危急"


@pytest.fixture
def second_row_flagged(monkeypatch):
    def doubting(*arguments):
        mild, grave = read_rows(*arguments)
        return [mild, ImportedRow(DEFECTS, grave.row, "", 3, ["?"], [], grave.needs)]

    read_rows = importing.read_rows
    monkeypatch.setattr(importing, "read_rows", doubting)


def test_a_flagged_row_waits_and_keeps_a_milder_one_from_deciding(load, second_row_flagged):
    load(HOT, HOTTER)
    assert reply_to(current_pack(), READING.format(120))["possible_levels"] == ["严重", "危急"]
    assert load(HOT, HOTTER).tally["unchanged"] == 2
    assert len(drafts.approve(drafts.waiting(), "ann")) == 1
    publishing.publish("ann")
    assert [level_of(READING.format(n)) for n in (90, 120)] == ["严重", "危急"]


def test_a_flagged_row_asks_once_its_neighbour_is_approved_and_until_it_is_rejected(
    small_site, second_row_flagged
):
    mild, grave = importing.import_standard(
        f"{HEADER}{HOT}\n{HOTTER}".encode(), "t.csv", "厂标", "ann"
    ).changes
    for decide, change, level in (deciding.approve, mild, None), (deciding.reject, grave, "严重"):
        decide([change], "ann")
        publishing.publish("ann")
        assert level_of(READING.format(120)) == level


def test_importing_again_replaces_rows_and_keeps_their_ids(load):
    load(HOT, HOTTER, RUSTY)
    ids, version = [row.id for row in rows_of("厂标")], current_pack().version
    assert load(HOT, HOTTER, RUSTY, name=" 厂 标").tally["unchanged"] == 3
    assert current_pack().version == version
    done = load(HOTTER.replace("110", "100"), HOT)
    assert done.tally == {"new": 0, "changed": 1, "removed": 1, "unchanged": 1}
    assert ([row.id for row in rows_of("厂标")], level_of(READING.format(105))) == (ids[:2], "危急")


def test_importing_again_keeps_what_admins_did(load):
    load(HOT, HOTTER, RUSTY)
    hot, hotter, rusty = (row.id for row in rows_of("厂标"))
    criteria.mark([(DEFECTS, hot)], True, "ann")
    criteria.remove([(DEFECTS, rusty)], "ann")
    publish(hotter, when="热点温度 >= 95 ℃")
    load(RUSTY, HOTTER, HOT)
    kept = [(row.id, row.verified, row.clause) for row in rows_of("厂标")]
    assert kept == [(hot, True, "第4行"), (hotter, False, "第3行")]
    assert [change.flags for change in drafts.waiting()] == [[importing.REFUSED]]
    for lines, flag in (
        ([HOTTER.replace("110", "120")], importing.EDITED),
        ([], importing.NOT_IN_FILE),
    ):
        load(HOT, *lines)
        assert [change.flags for change in drafts.waiting()] == [[flag]]
        assert level_of(READING.format(100)) == "危急"


def test_approving_does_not_overwrite_an_edit_made_meanwhile(load):
    load(HOT)
    (row,) = rows_of("厂标")
    importing.import_standard((HEADER + HOT.replace("80", "85")).encode(), "t.csv", "厂标", "ann")
    edit(row.id, when="热点温度 >= 70 ℃")
    assert drafts.approve(drafts.waiting(), "bob") == []
    assert drafts.waiting().get().flags == [drafts.OVERTAKEN]


def test_a_part_of_the_starters_standard_does_not_delete_the_rest_unasked(load):
    load(RUSTY, name="Q/GDW 1906-2013")
    assert level_of(DECIDED) == "严重"
    assert {tuple(change.flags) for change in drafts.waiting()} == {(importing.NOT_IN_FILE,)}


def test_withdrawing_takes_its_words_too_and_it_can_come_back(load, small_site):
    lines = HOT, "储能变流器,液冷板,结垢,经专家会商认为不宜继续运行,危急"
    load(*lines)
    call_command("withdraw_standard", "厂标")
    pack = current_pack()
    assert (pack.lexicon.words, pack.facts) == (small_site.lexicon.words, small_site.facts)
    load(*lines)
    assert level_of(READING.format(90)) == "严重"


def test_a_site_can_do_without_the_starters_standards(load):
    load(HOT)
    for name in "Q/GDW 1906-2013", "继电保护作业风险表":
        call_command("withdraw_standard", name)
    assert level_of("35kV" + READING.format(90)) == "严重"
    for text in DECIDED, "110kV母差保护改造":
        reply = reply_to(current_pack(), text)
        assert (reply["level"], reply["escalate"]) == (None, True)
    with pytest.raises(PackError, match="至少要留一条"):
        withdraw("厂标", "ann")

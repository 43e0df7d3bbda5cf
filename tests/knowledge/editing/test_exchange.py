import csv
import io
import zipfile

import pytest
from django.core.management import CommandError, call_command

from knowledge import store
from knowledge.conditions import PackError
from knowledge.editing import aliases, drafts, publishing
from knowledge.editing.entries import dumps
from knowledge.editing.exchange import files, vetting
from knowledge.editing.exchange.packs import export_pack, import_pack
from knowledge.files.errors import TableError
from knowledge.models import Change, KnowledgeVersion
from knowledge.pack import STARTER
from tests.editing import edit, level_of, publish
from tests.helpers import DECIDED

AWKWARD = ["=HYPERLINK(1)", "'=x", "''", "-25℃", "＠a", 'a,"b"\r\n c;\td', "5.0", "007", "𠀀"]
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.fixture(autouse=True)
def starter_read_once(pack, monkeypatch):
    monkeypatch.setattr(vetting, "read_folder", lambda folder: pack.content)


@pytest.fixture(scope="module")
def exported(pack):
    return files.write_files(pack.content | {"defect_grading": pack.content["defect_grading"][:9]})


def test_the_starters_own_files_read_as_the_starter(pack):
    assert dumps(files.read_files(files.in_folder(STARTER))) == dumps(pack.content)


def test_a_round_trip_is_exact_and_no_cell_is_a_formula(load, tmp_path):
    load("C1,灭火器应定期检查", header="clause,text")
    for number, wording in enumerate(AWKWARD, 690):
        edit(f"D0{number}", wording=wording, clause=wording, verified=True)
    aliases.add("油箱", "铁壳子", "ann")
    version = publishing.publish("ann")
    table = export_pack(version.name)["defect_grading.csv"].decode("utf-8-sig")
    assert not [
        c for line in csv.reader(io.StringIO(table)) for c in line if c.startswith(tuple("=-＠"))
    ]
    for target in tmp_path / "pack.zip", tmp_path / "folder":
        call_command("export_pack", target)
        with pytest.raises(CommandError, match=r"exists|not empty"):
            call_command("export_pack", target)
    assert files.unzipped((tmp_path / "pack.zip").read_bytes(), "") == files.in_folder(target)
    publishing.put_back(KnowledgeVersion.objects.get(number=1), "ann")
    call_command("import_pack", target, "--publish")
    latest = KnowledgeVersion.objects.first()
    assert (latest.number, latest.content) == (version.number + 2, version.content)


def test_a_pack_in_the_draft_keeps_what_is_published_meanwhile(small_site):
    changed = export_pack(publish("D0691", grade="危急").name)
    publishing.put_back(KnowledgeVersion.objects.get(number=1), "ann")
    import_pack(changed, "pack.zip", "ann")
    publishing.publish("bob", only=aliases.add("油箱", "铁壳子", "bob"))
    publishing.publish("ann")
    assert level_of(DECIDED.replace("油箱", "铁壳子")) == "危急"
    assert not drafts.approved().exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("facts.yaml", None, None, "缺少 facts"),
        ("facts.yaml", None, "[1, 2]", "facts 的类型"),
        ("facts.yaml", None, "a: [", "无法读取 facts.yaml"),
        ("facts.yaml", None, "a: !!python/name:os.getcwd", "无法读取 facts.yaml"),
        ("facts.yaml", None, "a: 2020-01-01", "无法读取 facts.yaml"),
        ("facts.yaml", None, "a: &a [*a]", "无法读取 facts.yaml"),
        pytest.param("facts.yaml", None, LAUGHS, "展开后太大", id="anchors"),
        pytest.param("facts.yaml", None, "- " * 100_000, "嵌套太深", id="nesting"),
        ("facts.yaml", "- one_plus", "- sqrt", "facts: derived"),
        ("language.yaml", "  grid:", "  girder:", "缺少 language: cues: grid"),
        ("language.yaml", "also: 也", "also: (也", "正则表达式"),
        ("language.yaml", "also: 也", "also: (.+)+也", "重复套着重复"),
        ("things.yaml", "油箱: 箱沿", "油箱: 箱" + "{a|b}" * 40, "展开后超过"),
        ("things.yaml", "油箱: 箱沿", "油箱: 漏油", "漏油 is both"),
        ("pack.yaml", "- 严重", "- 重大", "严重"),
        ("pack.yaml", "- IV", "- IV\n    - VI", "等级不能改"),
        ("pack.yaml", "- 1100", "- high", "pack: standards"),
        ("phrasings.yaml", "{number}", "{number:>999999999}", "phrasings"),
        ("defect_grading.csv", "D0002", "D0001", "D0001 用了不止一次"),
        ("defect_grading.csv", "压力信号 = 告警", "压力 偏低", "D0001: 读不懂"),
        ("defect_grading.csv", "grade", "rating", "没有找到表头"),
        ("notes.csv", None, "a,b", "不是知识包里的文件"),
    ],
)
def test_a_broken_pack_is_refused_with_its_cause(pack, exported, name, old, new, said):
    broken = {key: data for key, data in exported.items() if key != name}
    if new:
        broken[name] = (exported[name].decode().replace(old, new, 1) if old else new).encode()
    with pytest.raises((PackError, TableError), match=said):
        vetting.vetted(files.read_files(broken), pack)


def test_a_bad_archive_changes_nothing(small_site, tmp_path):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("pack.yaml", bytes(files.MOST_BYTES + 1))
    whole = files.zipped(export_pack(store.current_name()))
    twice = files.zipped({"a/pack.yaml": b"", "../pack.yaml": b""})
    for content, said in (bomb.getvalue(), "too large"), (whole[:999], "zip"), (twice, "two"):
        (tmp_path / "p.zip").write_bytes(content)
        with pytest.raises(CommandError, match=said):
            call_command("import_pack", tmp_path / "p.zip", "--publish")
    assert (Change.objects.count(), KnowledgeVersion.objects.count()) == (0, 1)

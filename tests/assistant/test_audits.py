import csv
import json
from datetime import datetime
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from openpyxl import Workbook, load_workbook

from assistant import tasks
from assistant.audits import assessing, logs, uploads
from assistant.models import Audit, Message, Report
from tests.assistant.filing import workbook
from tests.helpers import finish_background_work

HEADER = ["序号", "变电站", "设备名称", "缺陷部位", "*缺陷描述（必填）", "缺陷性质", "备注"]
ROWS = {
    "agrees": ["1", "青墩变", "1号主变", "油箱", "漏油，每3秒一滴，油位正常", "重大缺陷", "=1+1"],
    "too_low": ["2", "青墩变", "2号主变", "油箱", "冒烟", "一般", "-25"],
    "too_high": ["3", "青墩变", "2号主变", "/", "油箱渗油", "危急", ""],
    "undecided": ["4", "菱塘变", "1号主变", "油箱", "漏油", "一般", ""],
    "unknown_level": ["5", "菱塘变", "1号主变", "油箱", "冒烟", "二类", ""],
    "unrecorded": ["6", "菱塘变", "1号主变", "油箱", "渗油", "—", ""],
    "doubtful": ["7", "菱塘变", "", "", "消防小间着火", "一般", ""],
    "unread": ["8", "菱塘变", "1号主变", "油箱", "", "一般", ""],
}


def as_csv(*rows):
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("gbk")


LOG = as_csv(["2026年缺陷台账"], HEADER, *ROWS.values())


def entry(**cells):
    return logs.entries(logs.read_log(as_csv(cells, cells.values()), "log"))[0]


@pytest.fixture
def log(small_site, tmp_path):
    (tmp_path / "log.csv").write_bytes(LOG)
    return tmp_path / "log.csv"


def upload(client, content, **fields):
    sent = client.post("/audits/", {"file": SimpleUploadedFile("台账.xls", content), **fields})
    finish_background_work()
    return sent.get("Location")


@pytest.mark.parametrize(
    ("level", "spellings"),
    [
        ("严重", ["严重缺陷", " 严 重 ", "嚴重", "重大", "Serious", "严重（已消缺）"]),
        ("危急", ["紧急缺陷", "CRITICAL"]),
        ("III", ["Ⅲ级", "三级", "3", "3.0", "３级风险", "iii", "Level III"]),
        (None, ["不严重", "一般或严重", "一类"]),
    ],
)
def test_levels_are_read_however_they_are_spelled(level, spellings):
    assert {entry(描述="x", 等级=spelled).recorded_level for spelled in spellings} == {level}


def test_columns_are_joined_into_one_description_that_says_each_thing_once():
    row = entry(
        站名="青墩变",
        电压等级="10",
        设备="1号主变",
        部位="油箱",
        缺陷现象="漏油",
        缺陷内容="110kV侧油箱漏油",
        工作内容="更换密封垫",
    )
    assert row.text == "青墩变 10kV 1号主变 110kV侧油箱漏油"
    assert entry(电压等级="110kV", 作业内容="母差保护改造").text == "110kV 母差保护改造"


def test_a_header_of_two_rows_is_read_from_a_csv_that_has_lost_its_merges():
    content = as_csv(["站名", "缺陷情况", ""], ["", "描述", "等级"], ["青墩变", "主变冒烟", "危急"])
    (row,) = logs.entries(logs.read_log(content, "log"))
    assert (row.text, row.recorded_level) == ("青墩变 主变冒烟", "危急")


def test_the_command_prints_the_users_table_with_the_answers_beside_it(log, capsys):
    call_command("assess", "--file", log)
    printed = capsys.readouterr()
    title, header, *rows = csv.reader(StringIO(printed.out.removeprefix("\ufeff")))
    assert (title, header[:7]) == (["2026年缺陷台账"], HEADER)
    assert rows[0][:9] == [*ROWS["agrees"][:6], "'=1+1", "渗漏", "严重"]
    assert rows[1][:7] == ROWS["too_low"]
    assert (rows[1][8], rows[1][10][:5], rows[1][11]) == ("危急", "D0696", "不一致：记录偏低")
    assert rows[3][8:10] == ["", "严重"]  # a suggestion is never shown as the level
    assert "不一致：记录偏低: 1" in printed.err


def test_the_command_gives_a_verdict_with_each_reply_and_writes_a_workbook(log, capsys):
    call_command("assess", "--file", log, "--json", "--output", log.with_suffix(".xlsx"))
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(reply["row"], reply["verdict"]) for reply in replies] == list(enumerate(ROWS, 3))
    assert load_workbook(log.with_suffix(".xlsx")).active["I4"].value == "危急"
    for output in log, log.with_suffix(".pdf"), log / "absent" / "a.csv":
        with pytest.raises(CommandError):
            call_command("assess", "--file", log, "--output", output)
    assert log.read_bytes() == LOG


def test_an_uploaded_workbook_comes_back_whole_and_files_nothing(as_user, inspector, supervisor):
    book, content, found = Workbook(), BytesIO(), datetime(2026, 3, 1, 9, 30)
    book.active.append(["封面"])
    for name in "一月", "二月":
        sheet = book.create_sheet(name)
        sheet.append(["发现时间", "设备", None, "缺陷描述", "等级"])
        sheet.append([None, "名称", "部位"])
        sheet.append([found, "1号主变", "油箱", "渗油", "一般"])
        sheet.append([7, None, "油箱", "冒烟", "严重"])
        for merged in "A1:A2", "B1:C1", "D1:D2", "E1:E2", "B3:B4":
            sheet.merge_cells(merged)
    book.save(content)

    me = as_user(inspector)
    url = upload(me, content.getvalue())
    assert "1号主变 油箱 冒烟" in me.get(url).text
    result = workbook(me.get(url + "result/"))
    agreeing, flagged = result["二月"][3], result["二月"][4]
    assert result.sheetnames == ["一月", "二月"]
    assert (agreeing[0].value, flagged[0].value, flagged[6].value) == (found, 7, "危急")
    assert (agreeing[0].fill.fill_type, flagged[0].fill.fill_type) == (None, "solid")
    assert not Report.objects.exists() and not Message.objects.exists()

    other = as_user(supervisor)
    refused = other.get(url), other.post(url), other.get(url + "result/")
    assert {response.status_code for response in refused} == {404}
    stored = Audit.objects.get().result
    me.post(url)
    assert not stored.storage.exists(stored.name)


def test_an_upload_that_cannot_be_read_says_why(as_user, inspector, monkeypatch):
    me, unusual = as_user(inspector), as_csv(["毛病"], ["主变油箱冒烟"])
    assert "没有找到表头" in me.get(upload(me, unusual)).text
    assert "没有记录等级" in me.get(upload(me, unusual, column="毛病")).text
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    assert upload(me, LOG) is None


def test_an_audit_shows_its_progress_and_outlives_a_restart(as_user, inspector, monkeypatch):
    me, pages = as_user(inspector), []
    monkeypatch.setattr(tasks, "dispatch", lambda *args: None)
    url = upload(me, LOG)

    def die(*args):
        pages.append(me.get(url).text)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(uploads, "write_xlsx", die)
        uploads.run(Audit.objects.get().pk)
    assert "已核查 8 / 8 行" in pages[0]
    uploads.run(uploads.unfinished().get().pk)
    assert workbook(me.get(url + "result/")).active["G3"].value == "=1+1"
    assert workbook(me.get(url + "result/")).active["G3"].data_type == "s"


def test_a_long_log_gives_the_same_replies_on_several_cores(small_site, monkeypatch):
    texts = [f"{n}号主变油箱漏油，每{n}秒一滴，油位正常" for n in range(1, 12)] + [""]
    alone = list(assessing.assess_all(iter(texts), len(texts), in_full=True))
    for name, value in ("BATCH", 2), ("ROWS_A_PROCESS", 2), ("cpu_count", lambda: 2):
        monkeypatch.setattr(assessing, name, value)
    *shared_out, refused = assessing.assess_all(iter(texts), len(texts), in_full=True)
    assert (shared_out, refused.code) == (alone[:-1], "empty_text")
    assert [reply["level"] for reply in shared_out[::10]] == ["严重", "一般"]

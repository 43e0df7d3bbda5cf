import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.helpers import DECIDED, JOB, OFF_TOPIC, OPEN


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_chat_gives_one_line_a_message_and_an_empty_line_starts_afresh(
    small_site, monkeypatch, capsys
):
    lines = [OPEN, "油" * 2001, OFF_TOPIC + "\u2028啊", "渗油", "", "为什么", JOB]
    monkeypatch.setattr("sys.stdin", StringIO("\n".join(lines)))
    call_command("chat", "--json")
    asked, refused, aside, answered, afresh, job = printed(capsys)
    assert (asked["question"]["fact"], answered["level"]) == ("漏油形态", "一般")
    assert refused["error"]["code"] == "text_too_long"
    assert (aside["kind"], afresh["kind"], job["level"]) == ("other", "other", "IV")


def test_assess_shows_the_level_the_clause_and_the_path(small_site, capsys):
    call_command("assess", DECIDED)
    shown = capsys.readouterr().out
    assert all(part in shown for part in ("判定为严重", "D0691", "主变 → 油浸变压器"))


def test_assess_gives_a_reply_for_each_row(small_site, tmp_path, capsys):
    table = tmp_path / "log.csv"
    table.write_text(f"序号,缺陷描述\n1,{OPEN}\n2,\n3,渗油\n4,{JOB}\n", encoding="gbk")
    call_command("assess", "--file", table, "--json")
    replies = printed(capsys)
    assert [(r["row"], r.get("level")) for r in replies] == [
        (2, None),
        (3, None),
        (4, None),
        (5, "IV"),
    ]
    assert replies[1]["error"]["code"] == "empty_text"


@pytest.mark.parametrize(
    ("args", "code"), [([" "], "empty_text"), (["--file", "absent.csv"], "invalid_table")]
)
def test_a_refusal_has_the_common_shape(small_site, capsys, args, code):
    with pytest.raises(CommandError):
        call_command("assess", *args, "--json")
    assert printed(capsys)[0]["error"]["code"] == code


@pytest.mark.parametrize("model", ["auto", "ernie-cnn"])
def test_evaluate_scores_on_the_test_table(small_site, tmp_path, capsys, model):
    rows = [f"{n}号主变{word},{word}" for n in range(10) for word in ("漏油", "发热")]
    tables = {
        "train": ["text,label", *rows],
        "test": [
            "text,label",
            "甲号主变漏油,漏油",
            "乙号主变发热,发热",
            "丙号主变发热,发热",
            "丁号主变漏油,unseen",
        ],
        "knowledge": ["section,text", "渗漏,不得漏油", "温度,不得发热"],
    }
    for name, lines in tables.items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    call_command("evaluate", "--json", model=model, **{name: tmp_path / name for name in tables})
    (scores,) = printed(capsys)
    assert (scores["accuracy"], scores["weighted_f1"], scores["macro_f1"]) == (0.75, 0.6667, 0.5556)

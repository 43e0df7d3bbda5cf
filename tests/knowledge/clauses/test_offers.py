import pytest

from assistant.replies import offers
from assistant.replies.plain_text import render
from knowledge.clauses.library import Library, library_of
from knowledge.clauses.priors import log_odds
from knowledge.clauses.reading import read_clauses
from knowledge.clauses.search import search
from knowledge.pack import Pack
from knowledge.reading.dialogue import advance, resume
from knowledge.reading.topic import Topic
from tests.helpers import DECIDED, JOB, OPEN, cited, reply_to
from tests.knowledge.clauses.checklist import CHECKLIST

ROWS = read_clauses(CHECKLIST.encode(), "a.csv", "检查表")
GRADING = ("level", "possible_levels", "suggested_level", "question", "escalation_reasons")


@pytest.fixture
def say(pack):
    def last_reply(*messages, library=Library(ROWS, [])):  # noqa: B008
        topic = Topic(pack)
        for text in messages:
            after, move = advance(topic, text)
            reply, topic = offers.answer(
                library, topic, after, move, lambda text=text: resume(pack, [text])
            )
        return reply

    return last_reply


@pytest.mark.parametrize(
    ("note", "clause", "label"),
    [
        ("灭火器过期了", "K01", "消防"),
        ("楼梯间有杂物", "K02", "消防"),
        ("新员工没有培训就上岗了", "K07", "培训"),
    ],
)
def test_a_note_rests_on_three_clauses_and_has_no_level(say, note, clause, label):
    reply = say(note)
    (finding,) = reply["findings"]
    assert (reply["kind"], cited(reply)[0], len(cited(reply))) == ("defect", clause, 3)
    assert not any(reply[field] for field in (*GRADING, "escalate", "reading"))
    assert (finding["defect_type"], finding["suggested_level"]) == (label, None)
    assert [step["to"] for step in finding["path"]] == [clause, label]
    assert f"{clause}（检查表）" in render(reply)


def test_a_criterion_stays_the_citation_and_clauses_are_reading(say):
    reply = say(DECIDED)
    assert (cited(reply), [clause["id"] for clause in reply["reading"]]) == (["D0691"], ["K08"])


@pytest.mark.parametrize(
    "messages",
    [
        [OPEN],
        [OPEN, "每3秒一滴", "油位低于下限"],
        [JOB],
        ["漏油了"],
        ["接地线断了"],
        ["配电箱冒烟"],
        ["插座烧黑了"],
        ["配电箱没有上锁"],
        ["疏散通道被货物堵塞"],
        ["220kV青墩变灭火器过期"],
        ["消弧线圈的阻尼电阻烧断了，已要求整改"],
    ],
)
def test_clauses_change_no_level_question_or_escalation_of_the_grid(say, pack, messages):
    before, after = reply_to(pack, *messages), say(*messages)
    assert [after[field] for field in GRADING] == [before[field] for field in GRADING]
    assert set(cited(before)) <= set(cited(after))
    assert len({finding["key"] for finding in after["findings"]}) == len(after["findings"])


@pytest.mark.parametrize(
    "text",
    ["你好", "牛奶过期了", "灭火器都正常", "防火门未发现隐患", "安全培训几点开始", "我家插座坏了"],
)
def test_other_talk_is_no_defect(say, pack, text):
    assert say(text)["findings"] == reply_to(pack, text)["findings"]


def test_a_question_about_a_clause_gets_it_to_read(say):
    reply = say("防火门平时要保持关闭吗")
    assert (reply["kind"], reply["reading"][0]["id"]) == ("other", "K03")


def test_one_note_follows_another_and_why_repeats_it(say):
    assert say("楼梯间有杂物", "插座松动，私拉电线")["text"] == "插座松动，私拉电线"
    why = say("灭火器过期了", "为什么")
    assert (cited(why)[0], bool(why["remark"])) == ("K01", True)
    assert say("楼梯间有杂物", DECIDED)["remark"] == ""


@pytest.mark.parametrize(
    ("words", "kind"), [("谢谢", "other"), ("巡视记录要保存多久", "other"), ("在三楼", "defect")]
)
def test_what_follows_a_note_and_tells_of_no_fault_escalates_nothing(say, words, kind):
    reply = say("灭火器过期了", words)
    assert (reply["kind"], reply["escalate"]) == (kind, False)
    assert cited(say("灭火器过期了", words, "为什么"))[0] == "K01"


@pytest.mark.parametrize("words", ["还冒烟了", "是220kV青墩变的", "很危险"])
def test_what_follows_a_note_may_still_escalate_it(say, words):
    assert say("灭火器过期了", words)["escalate"]


def test_a_note_in_the_middle_of_a_question_says_that_it_is_left_open(say):
    reply = say(OPEN, "新员工没有培训就上岗了")
    assert (cited(reply)[0], "还没有定级" in reply["remark"]) == ("K07", True)


def test_filed_notes_teach_words_that_no_clause_has(say):
    filed = [("K05", "排插串着排插用"), ("K05", "排插没固定"), ("gone", "排插")]
    assert "K05" not in cited(say("排插没有固定好"))[:1]
    assert cited(say("排插没有固定好", library=Library(ROWS, filed)))[0] == "K05"


def test_order_counts_only_where_the_rows_are_not_grouped_by_section():
    def odds(sections):
        return log_odds([{"label": "", "section": section, "text": "文"} for section in sections])

    assert odds("aabb") == pytest.approx([0] * 4)
    assert odds("abab")[0] > 0 > odds("abab")[3]


def test_a_pack_with_no_clauses_asks_nothing_of_the_database(pack):
    assert library_of(pack) is None


@pytest.fixture(scope="module")
def find(pack):
    with_clauses = Pack(pack.content | {"clauses": ROWS})

    def ids(*arguments):
        found = search(with_clauses, *arguments)
        return [row["id"] if isinstance(row, dict) else row.id for row in found]

    return ids


def test_search_finds_by_words_aliases_and_numbers(find):
    assert find("闭门器") == find("ｋ03") == find("防火门 关闭") == ["K03"]
    assert {"K08", "D0691"} <= set(find("主变油箱漏油"))
    assert "D0691" in find("main transformer tank leaking oil")
    assert find("主变油箱漏油", "检查表") == ["K08"]
    assert "D1853" in find("4.9.6")
    assert (find("今天吃面条"), find(""), len(find("", "检查表"))) == ([], [], 8)

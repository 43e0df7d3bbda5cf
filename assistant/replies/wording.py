"""The sentences in a reply."""

from assistant.replies.shape import Finding, Reply
from knowledge.conditions import Value
from knowledge.facts import Fact
from knowledge.pack import JOB, Pack
from knowledge.reading.dialogue import Move
from knowledge.reading.judgement import Judgement
from knowledge.reading.topic import Topic

INFERRED = "；设备归属是根据上下文推断的"
REMARKS = {
    Move.UNCLEAR: "这句话没有补充新的情况。",
    Move.HELD: "这句话会降低等级，所以没有采用。如果之前说错了，请以“更正”开头再发一次。",
    Move.LEFT_OPEN: "注意：上一项还没有定级，请稍后重新描述或报主管。",
}
EXAMPLE = "例如“1号主变油箱漏油，每3秒一滴”"


def remark(move: Move, findings: list[Finding]) -> str:
    """What is said of the message itself, before the assessment."""
    if move is Move.WHY:
        return "".join(map(_reasoning, findings))
    return REMARKS.get(move, "")


def message(topic: Topic, reply: Reply) -> str:
    if not topic.kind:
        return reply["remark"] + _nothing_found(topic)
    sentences = [reply["remark"], _conclusion(reply)]
    if reply["escalate"]:
        sentences.append(f"请立即报主管确认：{'；'.join(reply['escalation_reasons'])}。")
    if reply["question"]:
        sentences.append(reply["question"]["text"])
    return "".join(sentences)


def facts(pack: Pack, judgement: Judgement) -> list[str]:
    """The facts that were read and that the finding's rows use."""
    used = judgement.match.subject.facts if judgement.match else frozenset()
    return [
        f"{name}：{_value(pack.facts[name], reading.value)}"
        for name, reading in judgement.readings.items()
        if name in used and reading.spans
    ]


def _value(fact: Fact, value: Value) -> str:
    return "、".join(sorted(value)) if isinstance(value, frozenset) else fact.show(value)


def _nothing_found(topic: Topic) -> str:
    passage = topic.passage
    if passage.is_about_grid and (passage.is_reassuring(passage.span) or passage.quantities[1:]):
        return "这段描述里没有读到缺陷。如有异常，请写明部位和现象。"
    if passage.is_about_grid:
        return f"请再说说看到了什么现象，或要做什么作业，{EXAMPLE}。"
    return f"没有读到电网设备的缺陷或作业。请写明设备、部位和现象，{EXAMPLE}。"


def _conclusion(reply: Reply) -> str:
    def named(levels: list[str]) -> str:
        return (
            f" {'、'.join(levels)} 级作业" if reply["kind"] == JOB else f"{'、'.join(levels)}缺陷"
        )

    if reply["level"]:
        return f"按标准判定为{named([reply['level']])}。"
    if reply["possible_levels"]:
        return f"还不能定级，可能是{named(reply['possible_levels'])}。"
    return "标准无法给出等级。"


def _reasoning(finding: Finding) -> str:
    if not finding["clauses"]:
        return "没有找到适用的条款，建议等级只是估计。"
    known = f"你的描述给出了{'，'.join(finding['facts'])}。" if finding["facts"] else ""
    return known + "".join(f"{c['id']} 的规定是：{c['summary']}。" for c in finding["clauses"])

"""The sentences in a reply."""

from functools import partial

from django.utils.translation import gettext as _

from assistant.replies.naming import labelled, listing, sentences
from assistant.replies.shape import Finding, Question, Reply
from knowledge.english.naming import named
from knowledge.pack import JOB, Pack
from knowledge.reading import questions
from knowledge.reading.dialogue import Move
from knowledge.reading.topic import Topic


def remark(move: Move, findings: list[Finding]) -> str:
    """What is said of the message itself, before the assessment."""
    if move is Move.WHY:
        return sentences(map(_reasoning, findings))
    remarks = {
        Move.UNCLEAR: _("这句话没有补充新的情况。"),
        Move.HELD: _("这句话会降低等级，所以没有采用。如果之前说错了，请以“更正”开头再发一次。"),
        Move.LEFT_OPEN: _("注意：上一项还没有定级，请稍后重新描述或报主管。"),
    }
    return remarks.get(move, "")


def message(topic: Topic, reply: Reply) -> str:
    if not reply["findings"]:
        return sentences([reply["remark"], _nothing_found(topic)])
    parts, first = [reply["remark"]], reply["findings"][0]
    if first["link"] == "clause":
        nearest = _("最相关的条款是{standard} {clause}，该标准不分等级。")
        parts.append(nearest.format(**first["clauses"][0]))
    if first["link"] != "clause" or reply["possible_levels"]:
        parts.append(_conclusion(topic.pack, reply))
    if reply["escalate"]:
        reasons = _("；").join(reply["escalation_reasons"])
        parts.append(_("请立即报主管确认：{reasons}。").format(reasons=reasons))
    if reply["question"]:
        parts.append(reply["question"]["text"])
    return sentences(parts)


def question(pack: Pack, asked: questions.Question) -> Question:
    name = partial(named, pack)
    options = [*(option.label(name) for option in asked.options), name(questions.DONT_KNOW)]
    return Question(fact=asked.fact, text=_asking(pack, asked), options=options)


def graded(pack: Pack, kind: str, levels: list[str]) -> str:
    wording = _(" {levels} 级作业") if kind == JOB else _("{levels}缺陷")
    *others, last = (named(pack, level) for level in levels)
    either = _("{others}或{last}").format(others=listing(others), last=last) if others else last
    return wording.format(levels=either)


def _asking(pack: Pack, asked: questions.Question) -> str:
    if asked.fact == questions.WHERE:
        return _("请确认是哪一项：") if asked.options else _("是哪台设备的哪个部位？")
    fact = pack.facts[asked.fact]
    if fact.ask:
        return named(pack, fact.ask)
    if fact.is_yes_no:
        wording = _("是否{fact}？")
    else:
        wording = _("{fact}是多少？") if fact.measure else _("{fact}是哪一种？")
    return wording.format(fact=named(pack, fact.name))


def _nothing_found(topic: Topic) -> str:
    passage = topic.passage
    if passage.is_about_grid and (passage.is_reassuring(passage.span) or passage.quantities[1:]):
        return _("这段描述里没有读到缺陷。如有异常，请写明部位和现象。")
    if passage.is_about_grid:
        wording = _("请再说说看到了什么现象，或要做什么作业，{example}。")
    else:
        wording = _("没有读到电网设备的缺陷或作业。请写明设备、部位和现象，{example}。")
    return wording.format(example=_("例如“1号主变油箱漏油，每3秒一滴”"))


def _conclusion(pack: Pack, reply: Reply) -> str:
    if not reply["possible_levels"]:
        return _("标准无法给出等级。")
    wording = _("按标准判定为{grade}。") if reply["level"] else _("还不能定级，可能是{grade}。")
    return wording.format(grade=graded(pack, reply["kind"], reply["possible_levels"]))


def _reasoning(finding: Finding) -> str:
    if not finding["clauses"]:
        return _("没有找到适用的条款，建议等级只是估计。")
    if finding["link"] == "clause":
        return _("这些条款的用词与你的描述最接近，请核对哪一条适用。")
    statements = [
        labelled(_("{id} 的规定是").format(id=clause["id"]), clause["summary"])
        for clause in finding["clauses"]
    ]
    if finding["facts"]:
        statements.insert(
            0, _("你的描述给出了{facts}").format(facts=_("，").join(finding["facts"]))
        )
    return sentences(statement + _("。") for statement in statements)

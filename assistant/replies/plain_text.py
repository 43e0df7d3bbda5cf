"""A reply for a terminal."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import override

from assistant.replies.naming import labelled, listing, source_of
from assistant.replies.shape import Clause, Finding, Reply
from knowledge.assets.showing import in_words


def render(reply: Reply) -> str:
    with override(reply["language"]):
        return "\n".join(_lines(reply))


def _lines(reply: Reply) -> Iterator[str]:
    def name(code: str | None) -> str:
        return reply["names"].get(code, code) if code else ""

    yield reply["message"]
    if question := reply["question"]:
        yield labelled(_("可回答"), " / ".join(question["options"]))
    for finding in reply["findings"]:
        names = finding["equipment"], finding["part"] or finding["component"], finding["phenomenon"]
        title = " ".join(map(name, filter(None, names))) or " ".join(finding["text"].split())
        yield "■ " + (labelled(title, name(finding["level"])) if finding["level"] else title)
        yield from ("  " + labelled(*detail) for detail in _details(finding, name))
    for clause in reply["reading"]:
        yield labelled(_("相关条款"), _cited(clause, name))
    if reply["suggested_level"] and not reply["level"]:
        yield labelled(_("建议等级（未判定）"), name(reply["suggested_level"]))
    opinion = reply["opinion"]
    if model := opinion["model"]:
        yield _("模型意见（仅供参考）：{level} {chance}，编码器 {encoder}").format(
            level=name(opinion["level"]),
            chance=_percent(opinion["chances"][0]["probability"]),
            encoder=model["encoder"],
        )


def _cited(clause: Clause, name: Callable[[str | None], str]) -> str:
    is_unchecked = bool(clause["level"]) and not clause["verified"]
    source = source_of(clause, name) + _("，未核对") * is_unchecked
    summary = " ".join(clause["summary"].split())
    return _("{id}（{source}）{summary}").format(id=clause["id"], source=source, summary=summary)


def _percent(share: float) -> str:
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


def _details(finding: Finding, name: Callable[[str | None], str]) -> Iterator[tuple[str, str]]:
    if listed := in_words(finding["asset_record"], finding["asset_note"]):
        yield listed
    if finding["confidence"] is not None:
        others = (f"{name(c['label'])} {_percent(c['probability'])}" for c in finding["runners_up"])
        kind = _("{type}（置信度 {confidence}；其次 {others}）").format(
            type=name(finding["defect_type"]),
            confidence=_percent(finding["confidence"]),
            others=listing(others),
        )
        yield _("类型"), kind
    elif finding["defect_type"]:
        yield _("类型"), name(finding["defect_type"])
    if finding["facts"]:
        yield _("读到"), _("；").join(finding["facts"])
    for heading, clauses in ((_("依据"), finding["clauses"]), (_("相近条目"), finding["related"])):
        for clause in clauses:
            yield heading, _cited(clause, name)
            if clause["wording"]:
                yield _("原文"), " ".join(clause["wording"].split())
    yield from ((_("更高等级"), sentence) for sentence in finding["outlook"])
    chains: list[list[str]] = []
    for step in finding["path"]:
        if not chains or chains[-1][-1] != step["from"]:
            chains.append([step["from"]])
        chains[-1].append(step["to"])
    yield from ((_("路径"), " → ".join(map(name, chain))) for chain in chains)

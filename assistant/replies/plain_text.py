"""A reply for a terminal."""

from collections.abc import Iterator

from assistant.replies.shape import Finding, Reply


def render(reply: Reply) -> str:
    lines = [reply["message"]]
    if question := reply["question"]:
        lines.append("可回答：" + " / ".join(question["options"]))
    for finding in reply["findings"]:
        lines += _finding(finding)
    if reply["kind"] != "other" and not reply["level"]:
        lines.append(f"建议等级（未判定）：{reply['suggested_level']}")
    opinion = reply["opinion"]
    if model := opinion["model"]:
        view = f"{opinion['level']} {_percent(opinion['chances'][0]['probability'])}"
        lines.append(f"模型意见（仅供参考）：{view}，编码器 {model['encoder']}")
    return "\n".join(lines)


def _percent(share: float) -> str:
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


def _finding(finding: Finding) -> Iterator[str]:
    names = finding["equipment"], finding["part"] or finding["component"], finding["phenomenon"]
    title = " ".join(filter(None, names)) or " ".join(finding["text"].split())
    yield f"■ {title}" + (f"：{finding['level']}" if finding["level"] else "")
    if finding["confidence"] is not None:
        others = "、".join(
            f"{c['label']} {_percent(c['probability'])}" for c in finding["runners_up"]
        )
        confidence = _percent(finding["confidence"])
        yield f"  类型：{finding['defect_type']}（置信度 {confidence}；其次 {others}）"
    if finding["facts"]:
        yield "  读到：" + "；".join(finding["facts"])
    for heading, clauses in (
        ("依据", finding["clauses"]),
        ("更高等级", finding["would_be"]),
        ("相近条目", finding["related"]),
    ):
        for clause in clauses:
            source = f"{clause['standard']} {clause['clause']}" + "，未核对" * (
                not clause["verified"]
            )
            yield f"  {heading}：{clause['id']}（{source}）{clause['summary']}"
    chains: list[list[str]] = []
    for step in finding["path"]:
        if not chains or chains[-1][-1] != step["from"]:
            chains.append([step["from"]])
        chains[-1].append(step["to"])
    yield from ("  路径：" + " → ".join(chain) for chain in chains)

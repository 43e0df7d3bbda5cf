import { explorerLink } from "../../explorer/link.js";
import { button, el, fill, levelBadge, levelName, listing } from "../dom.js";
import { drawPath } from "./path.js";

const LINKS = {
  sound: gettext("有的词是按读音认出的，请核对是不是这一项。"),
  ranker: gettext("这种说法不在词表里，是模型找到的最接近的一项，请核对。"),
  clause: gettext("这些条款是按用词找到的，请核对哪一条适用。"),
};

const percent = (share) => (share > 0.99 ? ">99%" : share < 0.01 ? "<1%" : Math.round(share * 100) + "%");

/** A reply as a card. `answer` is called with the option that the inspector taps. */
export function drawCard(reply, answer) {
  if (reply.error) return el("article.panel.card", el("p.escalation", reply.error.message));
  const named = (code) => (Object.hasOwn(reply.names, code) ? reply.names[code] : code);
  if (reply.kind === "other") return el("article.panel.card", el("p", reply.message), reading(reply, named, true));
  const reasons = reply.escalation_reasons.join(gettext("；"));
  return el("article.panel.card",
    verdict(reply),
    reply.remark && el("p", reply.remark),
    reply.escalate && el("p.escalation", fill(gettext("请立即报主管确认：%(reasons)s。"), { reasons })),
    reply.question && question(reply.question, answer),
    marked(reply.text, reply.marks, named),
    reply.findings.map((each) => finding(each, reply.findings.length > 1, named)),
    reading(reply, named, false),
    opinion(reply.opinion, named));
}

function reading(reply, named, open) {
  if (!reply.reading.length) return null;
  const clauses = reply.reading.map((clause) => drawClause(clause, named));
  return Object.assign(el("details.reading", el("summary", gettext("相关条款（不是依据）")), clauses), { open });
}

export function drawClause({ id, standard, clause, summary, wording, verified, note }, named) {
  return el(".clause",
    el("p", el("strong", id), " ", named(standard), " ", !id.endsWith(clause) && named(clause)),
    el("p", summary),
    Boolean(wording) && el("p", el("q", wording)),
    !verified && el("p.quiet", note));
}

function verdict({ kind, level, suggested_level, possible_levels }) {
  const what = kind === "job" ? gettext("作业风险") : gettext("缺陷等级");
  if (level) return el(".verdict", levelBadge(level), el("strong", what, " · ", gettext("已按标准判定")));
  if (!suggested_level) return el(".verdict", el("strong", gettext("对应到条款"), " · ", gettext("该标准不分等级")));
  const levels = listing(possible_levels.map(levelName));
  return el(".verdict",
    levelBadge(suggested_level, false),
    el("strong", what, " · ", gettext("仅为建议，尚未判定")),
    levels && el("span.possible", fill(gettext("可能是：%(levels)s"), { levels })));
}

function question({ text, options }, answer) {
  return el(".question", el("p", text), el(".options", options.map((option) => button("button", option, () => answer(option)))));
}

function marked(text, marks, named) {
  const characters = [...text]; // offsets count code points
  const quote = el("blockquote.quoted");
  let position = 0;
  for (const { start, end, role, term } of marks) {
    const mark = Object.assign(el("mark." + role, characters.slice(start, end).join("")), { title: named(term) });
    quote.append(characters.slice(position, start).join(""), mark);
    position = end;
  }
  quote.append(characters.slice(position).join(""));
  return quote;
}

function finding(found, showLevel, named) {
  const title = [found.equipment, found.part ?? found.component, found.phenomenon].filter(Boolean).map(named).join(" · ");
  const cited = (clauses) => clauses.map((clause) => drawClause(clause, named));
  const folded = (heading, clauses) => clauses.length > 0 && el("details", el("summary", heading), cited(clauses));
  const facts = found.facts.join(gettext("；"));
  const section = el("section.finding",
    el("h2", title || found.text, showLevel && found.suggested_level && levelBadge(found.suggested_level, Boolean(found.level))),
    found.asset_record && listedAsset(found.asset_record),
    found.asset_note && el("p.notice.asset-note", found.asset_note),
    LINKS[found.link] && el("p.notice.link", LINKS[found.link]),
    facts && el("p.quiet", fill(gettext("读到：%(facts)s"), { facts })),
    el(".reports"),
    found.clauses.length > 0 && el("", el("h3", found.level ? gettext("标准依据") : gettext("涉及的条款")), cited(found.clauses)),
    found.outlook.length > 0 && el(".outlook", el("h3", gettext("什么会改变等级")), el("ul", found.outlook.map((line) => el("li", line)))),
    found.defect_type && defectType(found, named),
    folded(gettext("更高等级的条款"), found.would_be),
    folded(gettext("相近条目（不是依据）"), found.related),
    found.path.length > 0 && Object.assign(el("details", el("summary", found.link === "clause" ? gettext("路径") : gettext("从描述到等级的路径")), drawPath(found.path, named), explorerLink(found)), { open: true }));
  section.dataset.key = found.key;
  return section;
}

function listedAsset({ id, station, name, kind, voltage, model }) {
  const link = Object.assign(el("a", station + " " + name), { href: `/assets/${id}/` });
  return el("p.listed", el("span.tag", gettext("台账")), " ", link, " ", el("span.quiet", [kind, voltage, model].filter(Boolean).join(" · ")));
}

function defectType({ defect_type, type_source, confidence, runners_up, model_words }, named) {
  if (confidence === null) return el("", el("h3", gettext("缺陷类型")), el("p", named(defect_type)));
  const words = listing(model_words.map(({ word }) => named(word)));
  return el("",
    el("h3", type_source === "standard" ? gettext("缺陷类型（按标准，百分比为模型置信度）") : gettext("缺陷类型（模型推测）")),
    chances([{ label: defect_type, probability: confidence }, ...runners_up], named),
    words && el("p.quiet", fill(gettext("模型看重：%(words)s"), { words })));
}

function chances(ranked, named) {
  return el(".chances", ranked.map(({ label, probability }, index) => [
    el(index ? "span" : "span.chosen", named(label)),
    Object.assign(el("meter"), { value: probability }),
    el("span", percent(probability)),
  ]));
}

function opinion({ status, chances: ranked, concepts, model, note }, named) {
  if (status === "skipped") return null;
  const weighed = listing(concepts.map(({ word, weight }) => named(word) + " " + percent(weight)));
  const body = status === "given"
    ? [chances(ranked, levelName),
      weighed && el("p.quiet", fill(gettext("关注的概念：%(weighed)s"), { weighed })),
      el("p.quiet", fill(gettext("%(name)s，编码器 %(encoder)s。%(note)s"), { ...model, note }))]
    : el("p.quiet", note || gettext("模型正在评估…"));
  const section = el("section.opinion", el("h3", gettext("模型对等级的意见（仅供参考）")), body);
  section.dataset.status = status;
  return section;
}

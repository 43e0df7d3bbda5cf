import { el, levelBadge, levelName } from "./dom.js";
import { drawPath } from "./path.js";

const percent = (share) => (share > 0.99 ? ">99%" : share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`);

/** A reply as a card. `answer` is called with the option that the inspector taps. */
export function drawCard(reply, answer) {
  if (reply.error) return el("article.panel.card", el("p.escalation", reply.error.message));
  if (reply.kind === "other") return el("article.panel.card", el("p", reply.message));
  const several = reply.findings.length > 1;
  return el("article.panel.card",
    verdict(reply),
    reply.remark && el("p", reply.remark),
    reply.escalate && el("p.escalation", `请立即报主管确认：${reply.escalation_reasons.join("；")}。`),
    reply.question && question(reply.question, answer),
    marked(reply.text, reply.marks),
    reply.findings.map((each) => finding(each, several)),
    opinion(reply.opinion));
}

function verdict({ kind, level, suggested_level, possible_levels }) {
  const what = kind === "job" ? "作业风险" : "缺陷等级";
  if (level) return el(".verdict", levelBadge(level), el("strong", `${what} · 已按标准判定`));
  return el(".verdict",
    levelBadge(suggested_level, false),
    el("strong", `${what} · 仅为建议，尚未判定`),
    possible_levels.length > 0 && el("span.possible", `可能是：${possible_levels.map(levelName).join("、")}`));
}

function question({ text, options }, answer) {
  const buttons = options.map((option) => Object.assign(el("button", option), { onclick: () => answer(option) }));
  return el(".question", el("p", text), el(".options", buttons));
}

function marked(text, marks) {
  const characters = [...text]; // offsets count code points
  const quote = el("blockquote.quoted");
  let position = 0;
  for (const { start, end, role, term } of marks) {
    const mark = Object.assign(el(`mark.${role}`, characters.slice(start, end).join("")), { title: term });
    quote.append(characters.slice(position, start).join(""), mark);
    position = end;
  }
  quote.append(characters.slice(position).join(""));
  return quote;
}

function finding(found, showLevel) {
  const title = [found.equipment, found.part ?? found.component, found.phenomenon].filter(Boolean).join(" · ");
  const folded = (heading, clauses) => clauses.length > 0 && el("details", el("summary", heading), clauses.map(clause));
  return el("section.finding",
    el("h2", title || found.text, showLevel && levelBadge(found.suggested_level, Boolean(found.level))),
    found.facts.length > 0 && el("p.quiet", `读到：${found.facts.join("；")}`),
    found.defect_type && defectType(found),
    found.clauses.length > 0 && el("", el("h3", found.level ? "标准依据" : "涉及的条款"), found.clauses.map(clause)),
    folded("什么情况下等级更高", found.would_be),
    folded("相近条目（不是依据）", found.related),
    found.path.length > 0 && Object.assign(el("details", el("summary", "从描述到等级的路径"), drawPath(found.path)), { open: true }));
}

function clause({ id, standard, clause: number, summary, verified, note }) {
  return el(".clause", el("p", el("strong", id), ` ${standard} ${number}`), el("p", summary), !verified && el("p.quiet", note));
}

function defectType({ defect_type, type_source, confidence, runners_up, model_words }) {
  const heading = el("h3", type_source === "standard" ? "缺陷类型（按标准，百分比为模型置信度）" : "缺陷类型（模型推测）");
  if (confidence === null) return el("", heading, el("p", defect_type));
  return el("", heading,
    chances([{ label: defect_type, probability: confidence }, ...runners_up]),
    model_words.length > 0 && el("p.quiet", `模型看重：${model_words.map(({ word }) => word).join("、")}`));
}

function chances(ranked) {
  return el(".chances", ranked.map(({ label, probability }, index) => [
    el(index ? "span" : "span.chosen", levelName(label)),
    Object.assign(el("meter"), { value: probability }),
    el("span", percent(probability)),
  ]));
}

function opinion({ status, chances: ranked, concepts, model, note }) {
  if (status === "skipped") return null;
  const body = status === "given"
    ? [chances(ranked),
      concepts.length > 0 && el("p.quiet", `关注的概念：${concepts.map((c) => `${c.word} ${percent(c.weight)}`).join("、")}`),
      el("p.quiet", `${model.name}，编码器 ${model.encoder}。模型只学过由标准生成的样例，未经现场数据验证。`)]
    : el("p.quiet", status === "pending" ? "模型正在评估…" : note);
  const section = el("section.opinion", el("h3", "模型对等级的意见（仅供参考）"), body);
  section.dataset.status = status;
  return section;
}

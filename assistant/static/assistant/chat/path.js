import { el, levelBadge, listing } from "../dom.js";

const CHAIN = {
  has_clause: gettext("条款"), covers: gettext("适用于"), has_component: gettext("部件"),
  has_part: gettext("部位"), shows: gettext("现象"), undergoes: gettext("作业"),
};
const FROM_WORDS = { alias_of: gettext("别名"), counts_as: gettext("归入"), word_in: gettext("构成"), is_a: gettext("台账") };

/** Draws a finding's edges: words → terms, the standard's chain, then conditions → levels. */
export function drawPath(steps, named) {
  const having = (...relations) => steps.filter((step) => relations.includes(step.relation));
  const chain = having(...Object.keys(CHAIN));
  const clauses = listing([...new Set(having("has_clause").map((step) => named(step.to)))]);
  const wordSteps = having(...Object.keys(FROM_WORDS));
  const drawn = new Set();

  function route(name) {
    const step = wordSteps.find((candidate) => candidate.to === name && !drawn.has(candidate));
    if (!step) return [];
    drawn.add(step);
    const earlier = route(step.from);
    const start = step.relation === "is_a" ? "span.node.word.asset" : "span.node.word";
    return [earlier, el(earlier.length ? "span.node" : start, named(step.from)), el("span.across", FROM_WORDS[step.relation])].flat();
  }

  const path = el(".path", el(".node", named(chain[0].from)));
  for (const [relation, label] of Object.entries(CHAIN)) {
    const [step] = having(relation);
    if (!step) continue;
    const routes = [];
    for (let found = route(step.to); found.length; found = route(step.to)) routes.push(el(".route", found));
    path.append(el(".down", label), el(".joins", routes), el(".node", relation === "has_clause" ? clauses : named(step.to)));
  }
  const branches = having("graded").map((step) =>
    el(".branch", el("span.node", named(step.from)), el("span.across", gettext("定级")), levelBadge(step.to)));
  const types = having("of_type").map((step) =>
    el(".route", el("span.node", named(step.from)), el("span.across", gettext("类型")), el("span.node.type", named(step.to))));
  const [typed] = having("of_type");
  if (branches.length) path.append(el(".down", gettext("条件")), el(".branches", branches, types));
  else if (typed) path.append(el(".down", gettext("类型")), el(".joins"), el(".node.type", named(typed.to)));
  return path;
}

import { el } from "../assistant/dom.js";

/** A link that opens a finding's path in the explorer. Conditions follow from the criteria. */
export function explorerLink({ clauses, path }) {
  const names = new Set(path.filter(({ relation }) => !["when", "graded"].includes(relation)).flatMap(({ from, to }) => [from, to]));
  const query = new URLSearchParams([...clauses.map(({ id }) => ["criterion", id]), ...[...names].map((name) => ["name", name])]);
  return el("p", Object.assign(el("a", gettext("在知识图谱中查看")), { href: "/graph/?" + query }));
}

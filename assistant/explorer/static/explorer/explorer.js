/** The address says what is shown, so every view can be linked to and gone back to. */
import { button, byId, el, fill, put, setup } from "../assistant/dom.js";
import { Refusal, request } from "../assistant/form/rest.js";
import { address, entry, link, list, paged, pastDefect } from "./lists.js";
import { drawAlone, drawAround, onChoice } from "./picture.js";

const FIRST = 6; // edges of each group
const LATER = 20;
const SHARED = ["phenomenon", "work", "condition"];
let origin = null; // the node that a path is sought from
let turn = 0;

/** The answer; or nothing, if it failed or the user has moved on. */
async function ask(question, query) {
  const asked = turn;
  let answer, notice;
  byId("side").ariaBusy = "true";
  try {
    answer = await request(`${setup.api}${question}/${address(query)}`);
    notice = answer.notice;
  } catch (error) {
    notice = error instanceof Refusal ? error.message : gettext("没有收到图谱的回答。请检查网络，或重新登录。");
  }
  if (asked !== turn) return null;
  byId("side").ariaBusy = null;
  if (notice) put(byId("notice"), notice).hidden = false;
  return answer;
}

const title = (...words) => Object.assign(el("h2", words), { tabIndex: -1 });
const quiet = (words) => el("p.quiet", words);
const destination = (node) => entry(node, node.details[0]?.value, origin ? { start: origin.key, end: node.key } : undefined);

const startView = () => [title(gettext("从标准开始")), list(setup.starts.map(destination))];

async function searchView(q) {
  const answer = await ask("search", { q });
  const nothing = quiet(gettext("没有找到节点。请换一个更短的词。"));
  return answer && [title(gettext("搜索结果")), answer.nodes.length ? list(answer.nodes.map(destination)) : nothing];
}

async function nodeView(key) {
  const answer = await ask("neighbours", { node: key, size: FIRST });
  if (!answer) return null;
  const { node, groups } = answer;
  drawAround(node, groups.flatMap((group) => group.edges));
  const isAsset = node.kind === "asset";
  const histories = isAsset && await Promise.all([
    historyList(node, "history", gettext("缺陷历史"), gettext("没有你能查看的已确认缺陷。")),
    historyList(node, "same-defects", gettext("同型号设备的同一缺陷"), gettext("没有你能查看的这类报告。")),
  ]);
  return [
    title(node.label, " ", el("span.tag", node.kind_name)),
    el("dl", node.details.map(({ name, value }) => [el("dt", name), el("dd", value)])),
    el(".buttons", node.page && link("a.button", node.page, gettext("打开报告")), button("button", gettext("从这里找路径"), () => seekFrom(node))),
    SHARED.includes(node.kind) && quiet(gettext("同名的节点为各种设备共用，条件和等级只对所注的条目成立。要定级，请在对话中描述。")),
    histories,
    groups.filter((group) => !(isAsset && group.relation === "has_defect")).map((group) => groupList(node, group)),
  ];
}

function groupList(node, group) {
  const { relation, outward, edges: [{ relation_name }] } = group;
  const page = ({ edges, next }) => ({ next, items: edges.map((edge) => entry(outward ? edge.to : edge.from, edge.note)) });
  async function read(after) {
    const answer = await ask("neighbours", { node: node.key, relation, direction: outward ? "out" : "in", after, size: LATER });
    if (answer) drawAround(node, answer.groups[0].edges);
    return answer && page(answer.groups[0]);
  }
  const words = outward ? gettext("此节点 → %(relation)s → …") : gettext("… → %(relation)s → 此节点");
  return [el("h3", fill(words, { relation: relation_name })), paged(page(group), read)];
}

async function historyList(asset, question, heading, nothing) {
  async function read(after) {
    const answer = await ask(question, { node: asset.key, ...(after ? { after, size: LATER } : { size: FIRST }) });
    return answer && { next: answer.next, items: answer.reports.map((each) => pastDefect(each, each.asset.key !== asset.key)) };
  }
  const first = await read();
  return first && el("section." + question, el("h3", heading), first.items.length ? paged(first, read) : quiet(nothing));
}

async function pathView(start, end) {
  const answer = await ask("path", { start, end });
  if (!answer) return null;
  const { edges } = answer;
  if (!edges.length) return [title(gettext("最短路径")), quiet(start === end ? gettext("起点和终点是同一个节点。") : gettext("两个节点之间没有 8 步以内的路径。"))];
  const nodes = [edges[0].from.key === start ? edges[0].from : edges[0].to];
  const steps = edges.map(({ from, relation_name, to }) => {
    const isForward = from.key === nodes.at(-1).key;
    nodes.push(isForward ? to : from);
    return [el("p.quiet.step", isForward ? "↓ " : "↑ ", relation_name), entry(nodes.at(-1))];
  });
  drawAlone(edges, nodes.map((node) => node.key));
  return [title(gettext("最短路径")), el(".steps", list([entry(nodes[0]), ...steps]))];
}

async function citedView(query) {
  const answer = await ask("cited", query);
  if (!answer) return null;
  drawAlone(answer.edges);
  const nodes = new Map(answer.edges.flatMap(({ from, to }) => [[from.key, from], [to.key, to]]));
  return [title(gettext("回答所依据的路径")), quiet(query.getAll("criterion").join(" ")), list([...nodes.values()].map((node) => entry(node)))];
}

function seekFrom(node) {
  origin = node;
  const told = node && fill(gettext("从“%(name)s”出发：请搜索终点，或在图上点选。"), { name: node.label });
  put(byId("seeking"), told, button("button", gettext("取消"), () => { seekFrom(null); render(); })).hidden = !node;
  if (node) byId("words").select();
}

async function render(takesFocus = true) {
  const [query, own] = [new URLSearchParams(location.search), ++turn];
  byId("notice").hidden = true;
  byId("side").ariaBusy = null;
  if (query.has("q")) byId("words").value = query.get("q");
  else seekFrom(null);
  const view = await (query.has("node") ? nodeView(query.get("node"))
    : query.has("start") ? pathView(query.get("start"), query.get("end"))
    : query.has("criterion") ? citedView(query)
    : query.has("q") ? searchView(query.get("q"))
    : null);
  if (own !== turn) return;
  put(byId("panel"), view ?? startView());
  byId("side").scrollTop = 0;
  if (takesFocus) byId("panel").querySelector("h2").focus({ preventScroll: true });
}

function go(to) {
  history.pushState(null, "", to);
  render();
}

byId("search").onsubmit = (event) => {
  event.preventDefault();
  const q = byId("words").value.trim();
  if (q) go(address({ q }));
};
byId("panel").onclick = (event) => {
  const chosen = event.target.closest("a.entry");
  if (!chosen || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(chosen.href);
};
onChoice((key) => go(address(origin ? { start: origin.key, end: key } : { node: key })));
window.onpopstate = () => render();
render(false);

import { byId } from "../assistant/dom.js";

const FAMILIES = {
  "#54606e": ["standard", "clause"],
  "#0b6b5d": ["equipment", "component", "part", "object"],
  "#c26a00": ["phenomenon", "defect_type", "work"],
  "#b39b00": ["condition"],
  "#b3201b": ["level"],
  "#86a9cf": ["term", "alias"],
  "#2559b8": ["station", "bay", "asset", "model", "maker"],
  "#8142a8": ["report"],
};
const LONGEST_LABEL = 26; // in Latin letters; a Chinese character takes two
const GAP = 95; // between nodes on a ring

export const colourOf = (kind) => Object.keys(FAMILIES).find((colour) => FAMILIES[colour].includes(kind)) ?? "#7d928d";

const cy = cytoscape({
  container: byId("canvas"),
  minZoom: 0.15,
  maxZoom: 2.5,
  autounselectify: true,
  boxSelectionEnabled: false,
  style: [
    { selector: "node, edge", style: { label: "data(label)", "font-family": getComputedStyle(document.body).fontFamily, "text-outline-color": "#f2f5f4", "text-outline-width": 2 } },
    { selector: "node", style: { width: 20, height: 20, "background-color": "data(colour)", color: "#1b2624", "font-size": 14, "text-valign": "bottom", "text-margin-y": 3, "text-wrap": "wrap", "text-max-width": 110 } },
    { selector: "edge", style: { width: 1.3, "curve-style": "bezier", "line-color": "#9fb2ae", "target-arrow-color": "#9fb2ae", "target-arrow-shape": "triangle", color: "#5a6865", "font-size": 11, "min-zoomed-font-size": 7 } },
    { selector: ".far", style: { opacity: 0.4 } },
    { selector: ".current", style: { width: 30, height: 30, "border-width": 3, "border-color": "#1b2624", "font-weight": "bold" } },
  ],
});

export const onChoice = (choose) => cy.on("tap", "node", (event) => choose(event.target.id()));

/** Adds a node's edges to what is drawn. New nodes take the free places nearest to it. */
export function drawAround(node, edges) {
  if (cy.$id(node.key).empty()) cy.elements().remove();
  const centre = addNode(node);
  const fresh = add(edges);
  const taken = cy.nodes().not(fresh).map((each) => each.position());
  const places = freePlaces(centre.position(), taken, fresh.length);
  fresh.forEach((each) => void each.position(places.next().value));
  cy.nodes().removeClass("current");
  centre.addClass("current");
  show(centre.closedNeighborhood());
}

/** Draws these edges alone: in layers or, given the keys along a path, as a winding line. */
export function drawAlone(edges, chain = []) {
  cy.elements().remove();
  add(edges);
  const across = Math.max(2, Math.floor(cy.width() / 150));
  const place = (index) => {
    const row = Math.floor(index / across);
    return { x: 150 * (row % 2 ? across - 1 - (index % across) : index % across), y: 130 * row };
  };
  if (chain.length) chain.forEach((key, index) => cy.$id(key).position(place(index)));
  else layOutInLayers();
  show(cy.elements());
}

/** Each node one layer after its sources, and a source just before its first target. */
function layOutInLayers() {
  const depths = new Map();
  const depth = (node) => {
    if (!depths.has(node.id())) {
      depths.set(node.id(), 0); // ends any loop
      depths.set(node.id(), Math.max(-1, ...node.incomers("node").map(depth)) + 1);
    }
    return depths.get(node.id());
  };
  for (const node of cy.nodes().sort((a, b) => depth(b) - depth(a))) {
    if (node.outdegree()) depths.set(node.id(), Math.min(...node.outgoers("node").map(depth)) - 1);
  }
  const filled = [];
  const fold = Math.ceil((Math.max(...depths.values()) + 1) / 2);
  for (const node of cy.nodes()) {
    const [layer, place] = [depth(node), filled[depth(node)] ?? 0];
    filled[layer] = place + 1;
    // On a phone the layers run out and back.
    const folded = layer < fold ? { x: 125 * layer + 55 * place, y: -75 * place } : { x: 125 * (2 * fold - 1 - layer) + 55 * place, y: 85 + 75 * place };
    node.position(cy.height() < 500 ? folded : { x: 190 * place, y: 90 * layer });
  }
}

function addNode({ key, kind, label }) {
  const known = cy.$id(key);
  return known.nonempty() ? known : cy.add({ data: { id: key, label: shortened(label), colour: colourOf(kind) }, position: { x: 0, y: 0 } });
}

/** Returns the nodes that are new. */
function add(edges) {
  const before = cy.nodes();
  for (const { from, relation, relation_name, to } of edges) {
    const id = JSON.stringify([from.key, relation, to.key]);
    [from, to].forEach(addNode);
    if (cy.$id(id).empty()) cy.add({ data: { id, source: from.key, target: to.key, label: relation_name } });
  }
  return cy.nodes().not(before);
}

function* freePlaces(centre, taken, wanted) {
  for (let radius = 1.6 * GAP; ; radius += GAP) {
    const count = Math.floor((2 * Math.PI * radius) / GAP);
    const ring = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count + radius)
      .map((angle) => ({ x: centre.x + 1.25 * radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) }))
      .filter(({ x, y }) => taken.every((other) => Math.hypot(other.x - x, other.y - y) > 0.8 * GAP));
    const used = Math.min(wanted, ring.length);
    for (let i = 0; i < used; i++) yield ring[Math.floor((i * ring.length) / used)];
    wanted -= used;
  }
}

function shortened(label) {
  let width = 0;
  const kept = [...label].filter((character) => (width += character > "\u2e7f" ? 2 : 1) <= LONGEST_LABEL).join("");
  const breakable = kept.replace(/(\p{Script=Han})(?=\p{Script=Han})/gu, "$1\u200b");
  return kept === label ? breakable : breakable + "…";
}

function show(elements) {
  byId("hint").hidden = true;
  byId("tools").hidden = false;
  cy.elements().addClass("far");
  elements.removeClass("far");
  cy.resize().fit(elements, 16);
  if (cy.zoom() > 1.2) cy.zoom(1.2).center(elements);
}

const zoomBy = (factor) => cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
byId("zoom-in").onclick = () => zoomBy(1.4);
byId("zoom-out").onclick = () => zoomBy(1 / 1.4);
byId("fit").onclick = () => show(cy.elements());
byId("clear").onclick = () => {
  const current = cy.nodes(".current");
  if (current.nonempty()) cy.elements().not(current.closedNeighborhood()).remove();
  show(cy.elements());
};

import { button, el } from "../assistant/dom.js";
import { colourOf } from "./picture.js";

export const address = (query) => "?" + new URLSearchParams(query);

export const link = (selector, href, ...children) => Object.assign(el(selector, children), { href });

export function entry(node, note, query = { node: node.key }) {
  const anchor = link("a.entry", address(query), el("span", node.label), el("span.tag", node.kind_name), note && el("span.quiet", brief(note)));
  anchor.style.setProperty("--colour", colourOf(node.kind));
  return anchor;
}

export const list = (items) => el("ul", items.map((item) => el("li", item)));

/** A list that grows. `read` gives the page after a cursor, as `{ items, next }`. */
export function paged({ items, next }, read) {
  const shown = list(items);
  const more = button("button.more", gettext("更多"), async () => {
    if (more.ariaDisabled) return;
    more.ariaDisabled = "true";
    const page = await read(next);
    more.ariaDisabled = null;
    if (!page) return;
    shown.append(...list(page.items).children);
    page.items[0]?.focus();
    next = page.next;
    more.hidden = !next;
  });
  more.hidden = !next;
  return [shown, more];
}

export function pastDefect({ asset, report, found_on, level, level_name, status_name, description }, showsAsset) {
  const badge = el("span.level", level_name);
  badge.dataset.level = level;
  return link("a.past", report.page, badge, el("span.quiet", found_on, " · ", status_name), showsAsset && el("p", el("strong", asset.label)), el("p", description));
}

/** A shared edge may belong to hundreds of criteria. */
const brief = (note) => (note.length > 40 ? note.slice(0, 37).replace(/ \w*$/, " ") + "…" : note);

/** What the server tells the chat page: its addresses, limits and names. */
export const setup = JSON.parse(document.getElementById("setup").textContent);

export const byId = (id) => document.getElementById(id);

/** An element. Children are appended as nodes or text, so users' words never become markup. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  return put(element, children);
}

/** Replaces an element's children, leaving out those that are false or empty. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (selector, label, onclick) => Object.assign(el(selector, label), { type: "button", onclick });

/** A translated sentence with its values in place. */
export const fill = (sentence, values) => interpolate(sentence, values, true);

export const listing = (words) => words.join(gettext("、"));

export const levelName = (level) => setup.levels.defect[level] ?? setup.levels.job[level] ?? level;

export function levelBadge(level, decided = true) {
  const badge = el(decided ? "span.level" : "span.level.suggested", levelName(level));
  badge.dataset.level = level;
  return badge;
}

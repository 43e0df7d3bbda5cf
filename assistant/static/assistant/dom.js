/** An element. Children are appended as nodes or text, so users' words never become markup. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function levelBadge(level, decided = true) {
  const badge = el(decided ? "span.level" : "span.level.suggested", levelName(level));
  badge.dataset.level = level;
  return badge;
}

export const levelName = (level) => (/^[IV]+$/.test(level) ? `${level} 级` : level);

import { el, fill, levelBadge, put, setup } from "../dom.js";
import { request } from "../form/rest.js";

const drawn = new Map(); // by event, so that an answer being typed outlives a push

/** Shows on each card who has seen it, and puts the supervisors' words where they fell in the chat. */
export function showSupervision({ phone, escalations, report_words }, entries) {
  document.querySelectorAll(".standing").forEach((standing) => standing.remove());
  for (const escalation of escalations) {
    const card = entries.get(escalation.seq)?.element.querySelector(".card");
    const above = card?.querySelector(":scope > .escalation") ?? card?.firstElementChild;
    above?.after(standing(escalation, phone, escalations.length > 1));
    const question = escalation.status === "asked" && escalation.words.findLast(({ action }) => action === "ask");
    for (const word of escalation.words) say(word, escalation.subject, entries, word === question && escalation.id);
  }
  for (const word of report_words) say(word, "", entries, false);
}

function standing({ status, seen_by, is_with_deputy, is_withdrawn, subject }, phone, isOneOfSeveral) {
  const isPending = status === "waiting" || status === "asked";
  const sentence = {
    waiting: seen_by ? gettext("%(seen_by)s 已接收，正在处理。")
      : is_with_deputy ? gettext("已上报给代理主管和管理员，还没有人看到。") : gettext("已上报主管，还没有人看到。"),
    asked: gettext("%(seen_by)s 有问题要问你。"),
    confirmed: gettext("%(seen_by)s 已确认。"),
    dismissed: gettext("%(seen_by)s 已排除。"),
  }[status];
  const call = el("a.button", fill(gettext("调度电话 %(phone)s"), { phone }));
  const element = el(seen_by ? ".standing.seen" : ".standing",
    el("span", isOneOfSeveral && subject && el("strong", subject, " "), fill(sentence, { seen_by }),
      isPending && is_withdrawn && " " + gettext("撤回须由主管同意。")),
    isPending && phone && Object.assign(call, { href: "tel:" + phone.replace(/[ -]/g, "") }));
  return Object.assign(element, { role: "status" });
}

function say({ id, action, label, actor, note, level, at }, subject, entries, asking) {
  const earlier = [...entries.values()].filter(({ sent_at }) => new Date(sent_at) <= new Date(at));
  const entry = earlier.sort((a, b) => a.seq - b.seq).at(-1)?.element;
  if (!entry) return;
  if (!drawn.has(id)) {
    drawn.set(id, el(".word-from." + action,
      el("p", el("strong", actor, " · ", label), " ", level && levelBadge(level)),
      subject && el("p.quiet", subject),
      note && el("p.note", note)));
  }
  const bubble = drawn.get(id);
  if (!asking) bubble.querySelector("form")?.remove();
  else if (!bubble.querySelector("form")) bubble.append(answerForm(asking));
  if (bubble.parentElement === entry) return;
  entry.append(bubble);
  if (earlier.length === entries.size) bubble.scrollIntoView({ block: "nearest" });
}

function answerForm(escalation) {
  const input = Object.assign(el("input"), { required: true, maxLength: 500, ariaLabel: gettext("答复主管") });
  const problem = Object.assign(el("p"), { role: "alert" });
  const form = el("form", input, el("button.primary", gettext("答复")), problem);
  input.onkeydown = (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    request(`${setup.escalationsUrl}${escalation}/answer/`, { note: input.value })
      .catch((error) => put(problem, error.code ? error.message : gettext("没有发送成功，请再试一次。")));
  };
  return form;
}

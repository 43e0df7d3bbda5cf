import { byId, el, fill, setup } from "../dom.js";
import { refreshForms, resumeForms } from "../form/forms.js";
import { drawCard } from "./card.js";
import { connect } from "./connection.js";
import { showSupervision } from "./supervision.js";

const { conversation, user, mostCharacters, statusUrl } = setup;
const [log, input, scroller] = ["log", "text", "scroller"].map(byId);
const entries = new Map();
let isReady = false;
let supervision = null;

// The draft, and each message until the server has it, outlive a reload.
const draftKey = `draft:${user}:${conversation}`;
const outboxPrefix = `outbox:${user}:${conversation}:`;
const unsent = () => Object.keys(localStorage).filter((key) => key.startsWith(outboxPrefix)).sort()
  .map((key) => ({ client_id: key.slice(outboxPrefix.length), text: localStorage.getItem(key) }));

const send = connect({
  url: `${location.origin.replace("http", "ws")}/ws/conversations/${conversation}/`,
  after() {
    let seq = 0;
    while (entries.get(seq + 1)?.complete) seq += 1;
    return seq;
  },
  onEvent(event) {
    if (event.type === "entry") showEntry(event);
    if (event.type === "supervision") {
      const isNews = JSON.stringify(event) !== JSON.stringify(supervision);
      if (isNews && isReady) refreshForms(0);
      supervision = event;
    }
    if (supervision) showSupervision(supervision, entries);
    if (event.type === "error") showRefusal(event);
    if (event.type === "ready") {
      if (!isReady) refreshForms();
      isReady = true;
      byId("offline").hidden = true;
      unsent().forEach(send);
      resumeForms();
    }
    showOutbox();
  },
  onLost() {
    isReady = false;
    byId("offline").hidden = false;
  },
});

function say(text) {
  const clientId = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  localStorage.setItem(outboxPrefix + clientId, text);
  if (isReady) send({ client_id: clientId, text });
  showOutbox();
  scroller.scrollTop = scroller.scrollHeight;
}

function showEntry(entry) {
  localStorage.removeItem(outboxPrefix + entry.client_id);
  const known = entries.get(entry.seq);
  if (known?.complete || (known && !entry.reply)) return;
  const card = entry.reply ? drawCard(entry.reply, say) : el("p.quiet", gettext("正在评估…"));
  const element = el(".entry", el("p.said", entry.text), card);
  element.dataset.seq = entry.seq;
  const next = [...entries.keys()].filter((seq) => seq > entry.seq).sort((a, b) => a - b)[0];
  if (known?.reply && Boolean(known.reply.type_model) === Boolean(entry.reply.type_model)) {
    // Only the opinion is new, so what the inspector has unfolded stays as it is.
    for (const part of [".verdict", ".opinion"]) known.element.querySelector(part).replaceWith(card.querySelector(part));
    entries.set(entry.seq, { ...entry, element: known.element });
    return;
  }
  if (known) known.element.replaceWith(element);
  else log.insertBefore(element, entries.get(next)?.element ?? null);
  entries.set(entry.seq, { ...entry, element });
  showOutbox();
  if (entry.reply && isReady) refreshForms();
  if (next === undefined) scroller.scrollTop = element.offsetTop - 8;
}

function showRefusal({ client_id, error }) {
  const text = localStorage.getItem(outboxPrefix + client_id);
  localStorage.removeItem(outboxPrefix + client_id);
  if (text) setDraft([text, input.value].filter(Boolean).join("\n"));
  byId("problem").textContent = error.message;
}

function showOutbox() {
  const waiting = unsent();
  byId("outbox").replaceChildren(...waiting.map(({ text }) => el("p.said", text)));
  byId("welcome").hidden = !isReady || entries.size + waiting.length > 0;
}

function setDraft(text) {
  input.value = text;
  saveDraft();
}

function saveDraft() {
  if (input.value) localStorage.setItem(draftKey, input.value);
  else localStorage.removeItem(draftKey);
}

async function showNotices() {
  const status = await fetch(statusUrl).then((response) => response.json()).catch(() => null);
  if (status?.notices) byId("notices").replaceChildren(...status.notices.map((text) => el("p.notice", text)));
  if (status?.notices?.length !== 0) setTimeout(showNotices, 3000);
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  const text = input.value.trim();
  const length = [...text].length;
  const problem = !length ? gettext("内容为空，请描述缺陷或作业。")
    : length > mostCharacters ? fill(gettext("内容有 %(length)s 字，最多 %(most)s 字，请分开发送。"), { length, most: mostCharacters }) : "";
  byId("problem").textContent = problem;
  if (problem) return;
  say(text);
  setDraft("");
};
input.oninput = saveDraft;
input.onkeydown = (event) => {
  // Safari ends composition before the Enter that confirms it, but still reports key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("composer").requestSubmit();
};
for (const example of byId("welcome").querySelectorAll("button")) {
  example.onclick = () => {
    setDraft(example.textContent);
    input.focus();
  };
}

input.value = localStorage.getItem(draftKey) ?? "";
showOutbox();
showNotices();

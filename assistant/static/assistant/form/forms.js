import { button, byId, put, setup } from "../dom.js";
import { Form } from "./form.js";
import { drawAlreadyOpen, drawSimilar } from "./related.js";
import { request } from "./rest.js";

const forms = new Map();
let staleFrom = 0; // the first matter whose drafts must be fetched again, or Infinity
let isFetching = false;

const lastTopic = () => Math.max(0, ...[...forms.values()].map(({ draft }) => draft.topic));

/** Fetches the drafts that a new reply can have changed. */
export async function refreshForms(topic = lastTopic()) {
  staleFrom = Math.min(staleFrom, topic);
  if (isFetching) return;
  isFetching = true;
  while (staleFrom < Infinity) {
    const from = staleFrom;
    staleFrom = Infinity;
    const drafts = await request(setup.draftsUrl + "?topic=" + from).catch(() => null);
    if (!drafts) {
      staleFrom = Math.min(staleFrom, from);
      break;
    }
    show(drafts, from);
  }
  isFetching = false;
}

/** Call this whenever the connection is known to be up. */
export async function resumeForms() {
  await refreshForms(Infinity);
  forms.forEach((form) => form.resume());
}

function show(drafts, from) {
  for (const [id, form] of forms) {
    if (form.draft.topic < from || drafts.some(({ client_id }) => client_id === id)) continue;
    form.element.remove();
    forms.delete(id);
  }
  const added = drafts.filter(({ client_id }) => !forms.has(client_id));
  for (const draft of drafts) forms.get(draft.client_id)?.update(draft);
  for (const draft of added) {
    const form = new Form(draft, ({ isStale } = {}) => (isStale ? refreshForms(draft.topic) : showOnCards()));
    forms.set(draft.client_id, form);
    byId("drafts").prepend(form.element);
    form.resume();
  }
  // The newest unfolds by itself, unless the inspector is at work in another.
  if (added.length && !byId("drafts").contains(document.activeElement)) unfold(forms.get(added.at(-1).client_id));
  showOnCards();
}

function unfold(chosen) {
  for (const form of forms.values()) form.element.open = form === chosen;
  chosen.element.scrollIntoView({ block: "start" });
}

/** Each finding's latest card leads to its form, and shows the reports that bear on it. */
function showOnCards() {
  const places = new Map([...document.querySelectorAll(".finding")].map((finding) =>
    [finding.closest(".entry").dataset.seq + ":" + finding.dataset.key, finding.querySelector(".reports")]));
  places.forEach((place) => put(place));
  for (const form of forms.values()) {
    const { seq, finding, similar } = form.draft;
    const place = places.get(seq + ":" + finding);
    const open = button("button.to-form", form.isEditing ? gettext("填写表单") : gettext("查看已提交的表单"), () => {
      showPane("forms");
      unfold(form);
      form.element.querySelector("summary").focus();
    });
    const others = similar.filter(({ id }) => !form.alreadyOpen.reports.some((report) => report.id === id));
    if (place) put(place, drawAlreadyOpen(form.alreadyOpen), open, drawSimilar(others));
  }
  byId("unfiled").textContent = [...forms.values()].filter((form) => form.isEditing).length || "";
}

function showPane(name) {
  byId("workspace").dataset.pane = name;
  for (const tab of byId("panes").children) tab.ariaPressed = tab.value === name;
}

for (const tab of byId("panes").children) tab.onclick = () => showPane(tab.value);

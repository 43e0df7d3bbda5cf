const queue = document.querySelector("#queue");
const order = document.querySelector("#order");
const rows = [...document.querySelectorAll(".row")];
let saving = Promise.resolve(); // one at a time, so that a second thought lands after the first
let unsaved = 0;

function decide(row, discard = false) {
  const label = row.elements.label.value;
  if (!discard && !label) return row.elements.label.focus();
  row.dataset.done = discard ? "discarded" : "approved";
  unsaved += 1;
  saving = saving.then(() => save(row, discard ? { discard } : { label })).then(() => unsaved -= 1);
  const open = rows.filter((other) => !other.dataset.done);
  const next = open.find((other) => rows.indexOf(other) > rows.indexOf(row));
  (next ?? document.querySelector("#more")).focus();
}

async function save(row, decision) {
  const { id, seen } = row.elements;
  const alert = row.querySelector("[role=alert]");
  const token = order.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ ...decision, id: id.value, seen: seen.value, csrfmiddlewaretoken: token });
  const { error } = await fetch(queue.dataset.url, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: { message: queue.dataset.failed } }));
  alert.hidden = !error;
  alert.textContent = error?.message ?? "";
  row.toggleAttribute("data-saved", !error);
  if (error) delete row.dataset.done;
  else seen.value = decision.label ?? seen.value;
}

function acceptAll() {
  for (const row of rows) {
    if ("bulk" in row.dataset && !row.dataset.done && row.elements.label.value) decide(row);
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
  const row = event.target.closest(".row");
  const at = rows.indexOf(row);
  const digit = Number(event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1]);
  // By physical key, so that it works under a Chinese input method too.
  const inList = { Enter: () => decide(row), NumpadEnter: () => decide(row), Escape: () => row.focus() };
  const anywhere = {
    KeyJ: () => rows[at + 1]?.focus(),
    KeyK: () => rows.at(row ? Math.max(at - 1, 0) : -1).focus(),
    KeyA: event.shiftKey && acceptAll,
  };
  const onRow = {
    ...inList,
    ArrowDown: anywhere.KeyJ,
    ArrowUp: anywhere.KeyK,
    KeyX: () => decide(row, true),
    KeyL: () => row.elements.label.focus(),
    [digit && event.code]: () => {
      if (digit >= row.elements.label.length) return;
      row.elements.label.selectedIndex = digit;
      decide(row);
    },
  };
  const keys = event.target.matches("select") ? inList : { ...anywhere, ...(event.target === row && onRow) };
  if (!keys[event.code]) return;
  event.preventDefault();
  keys[event.code]();
}

async function watchOrdering(notice) {
  const { percent } = await fetch(order.action).then((response) => response.json());
  if (percent !== null) {
    notice.querySelector("progress").value = percent;
    return setTimeout(watchOrdering, 1000, notice);
  }
  if (!rows.length) return location.reload();
  // Rows never move under someone's fingers.
  notice.hidden = true;
  document.querySelector("#ordered").hidden = false;
}

if (queue) {
  document.addEventListener("keydown", onKey);
  queue.addEventListener("submit", (event) => {
    event.preventDefault();
    decide(event.target, event.submitter?.name === "discard");
  });
  document.querySelector("#accept-all").addEventListener("click", acceptAll);
  document.querySelector("#more").addEventListener("click", async (event) => {
    event.preventDefault();
    const failed = () => queue.querySelectorAll("[role=alert]:not([hidden])");
    const known = failed().length;
    await saving;
    if (failed().length > known) failed()[0].closest(".row").focus();
    else location.assign(event.target.href);
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  // Unfold hides the page until it is ready, and nothing hidden takes focus.
  const shown = new ResizeObserver(() => {
    if (!queue.offsetHeight) return;
    rows[0].focus({ preventScroll: true });
    shown.disconnect();
  });
  shown.observe(queue);
}
const notice = document.querySelector("#ordering");
if (notice) watchOrdering(notice);

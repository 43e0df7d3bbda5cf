const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (const button of all("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

async function followProgress(url, bars) {
  const open = await fetch(url).then((response) => response.json()).catch(() => null);
  for (const bar of open ? bars : []) bar.value = open[bar.dataset.work] ?? 100;
  const isFinished = open && bars.some((bar) => !(bar.dataset.work in open));
  const isChoosingFiles = document.querySelector("#files").files.length;
  if (isFinished && !isChoosingFiles) location.reload();
  else setTimeout(followProgress, 1000, url, bars);
}

const bars = all("[data-work]");
if (bars.length) followProgress(document.querySelector("[data-progress]").dataset.progress, bars);

async function decide(review, button) {
  const card = button.closest("section");
  const id = button.closest("[data-triple]").dataset.triple;
  const token = review.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ id, status: button.dataset.status, csrfmiddlewaretoken: token });
  const response = await fetch(card.dataset.url, { method: "POST", body, redirect: "error" }).catch(() => null);
  card.querySelector("[role=alert]").hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const row = `[data-triple="${id}"]`;
  for (const [from, by] of [[card, -1], [fresh, 1]]) {
    const count = document.querySelector(`[data-count=${from.querySelector(row).dataset.state}]`);
    count.textContent = Number(count.textContent) + by;
  }
  for (const part of [".sentence", row]) card.querySelector(part).replaceWith(fresh.querySelector(part));
  // The next one that waits gets the focus, so Enter goes on accepting.
  const rows = all("[data-triple]");
  const next = rows.slice(rows.indexOf(card.querySelector(row))).find((one) => one.matches(".waiting"));
  (next ?? card.querySelector(row)).querySelector("button").focus();
}

function light({ target }) {
  const id = target.closest("[data-triple]")?.dataset.triple;
  for (const mark of all("[data-triples]")) mark.classList.toggle("lit", mark.dataset.triples.split(" ").includes(id));
}

const review = document.querySelector("#review");
review?.addEventListener("pointerover", light);
review?.addEventListener("focusin", light);
review?.addEventListener("keydown", (event) => {
  // Enter on a box would press the form's first button, and decide everything that is ticked.
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
review?.addEventListener("click", ({ target }) => {
  if (target.matches("[data-status]")) decide(review, target);
  if (target.matches("[data-all]")) for (const box of all("[data-matches]")) box.checked = target.checked;
});

for (const button of all("[data-fill]")) {
  button.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps the selection
  button.addEventListener("click", () => {
    const words = getSelection().toString().trim();
    if (words) button.form.elements[button.dataset.fill].value = words;
  });
}

// A large table takes seconds to read, so a form shows that it is at work.
function showBusy(form, busy) {
  form.querySelector("progress").hidden = !busy;
  for (const button of document.querySelectorAll("[data-slow] button")) button.disabled = busy;
}

for (const form of document.querySelectorAll("[data-slow]:has(progress)")) {
  form.addEventListener("submit", () => showBusy(form, true));
  addEventListener("pageshow", () => showBusy(form, false));
  if ("live" in form.dataset) form.addEventListener("change", () => form.requestSubmit());
}

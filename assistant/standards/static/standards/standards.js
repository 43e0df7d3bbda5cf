const PAUSE = 1000; // milliseconds between looks at a running preview

for (const form of document.querySelectorAll("form:has([data-tick-all])")) {
  const update = () => {
    const isEmpty = !form.querySelector("[name=ticked]:checked, [name=every]:checked");
    for (const button of form.querySelectorAll("[data-needs-ticks]")) button.disabled = isEmpty;
  };
  form.addEventListener("change", ({ target }) => {
    if ("tickAll" in target.dataset) {
      for (const box of form.querySelectorAll("[name=ticked]")) box.checked = target.checked;
    }
    update();
  });
  addEventListener("pageshow", update);
}

// A slow form disables its buttons as it is sent, and a disabled button's name would be left out.
document.addEventListener("submit", ({ target: form, submitter }) => {
  form.querySelector("[data-pressed]")?.remove();
  if (!submitter?.name || !submitter.disabled) return;
  const pressed = Object.assign(document.createElement("input"), {
    type: "hidden", name: submitter.name, value: submitter.value,
  });
  pressed.dataset.pressed = "";
  form.append(pressed);
});

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

while (document.querySelector("#live[data-open]")) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#live");
  if (fresh) document.querySelector("#live").replaceWith(fresh);
}

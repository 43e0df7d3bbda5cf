// Unfold's menus and filters open only on a click, and the fields in its tables have no labels.
addEventListener("DOMContentLoaded", () => {
  for (const control of document.querySelectorAll("[x-on\\:click]:is(a:not([href]), div, span):not([id*=close], [id*=overlay], .inset-0)")) {
    Object.assign(control, { tabIndex: 0, role: "button" });
    control.addEventListener("keydown", (event) => {
      if (event.target !== control || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      control.click();
      // What it opens may stand anywhere in the page, so the focus is taken there.
      const flag = control.getAttribute("x-on:click").match(/\w+/)[0];
      const opened = document.querySelector(`[x-show="${flag}"]`);
      setTimeout(() => opened?.querySelector("a[href], button, select, [role=button]")?.focus(), 200);
    });
  }
  for (const field of document.querySelectorAll("td[data-label] :is(input, select, textarea):not([aria-label])")) {
    field.ariaLabel = field.closest("td").dataset.label;
  }
});

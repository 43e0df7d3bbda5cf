const menu = document.querySelector(".menu");

for (const link of document.querySelectorAll(".bar nav a")) {
  if (link.pathname !== "/chat/" && location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}
for (const name of ["pointerdown", "focusin"]) {
  addEventListener(name, ({ target }) => (menu.open &&= menu.contains(target)));
}
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.firstElementChild.focus();
});

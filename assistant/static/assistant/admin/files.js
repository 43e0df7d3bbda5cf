// Unfold writes a chosen file's name into the nearest text field, which in our forms is the user's.
addEventListener("change", (event) => event.target.type === "file" && event.stopPropagation(), { capture: true });

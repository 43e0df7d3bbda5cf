import { connect } from "../chat/connection.js";

const badge = document.getElementById("waiting");
const title = document.title;
let latest = 0;

/** Redraws the parts that are marked live. A form is never one, so what is typed and the revision stay. */
async function redraw() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  const asked = ++latest;
  const html = await fetch(location.href).then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  if (asked !== latest) return;
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  const revision = ({ forms }) => forms.decision?.elements.revision.value;
  const news = document.getElementById("news");
  if (news && html) news.hidden = revision(page) === revision(document);
}

function showLost(isLost) {
  const notice = document.getElementById("queue-offline");
  if (notice) notice.hidden = !isLost;
}

connect({
  url: `${location.origin.replace("http", "ws")}/ws/queue/`,
  after: () => 0,
  onEvent({ waiting, unseen }) {
    badge.textContent = waiting || "";
    badge.classList.toggle("unseen", unseen > 0);
    document.title = (unseen ? `(${unseen}) ` : "") + title;
    showLost(false);
    redraw();
  },
  onLost: () => showLost(true),
});

// Telling the player: the tab's title, notifications, and the countdown.

import { all } from "./site.js";
import { keep, recall } from "./storage.js";

const byId = (id) => document.getElementById(id);
const title = document.title.replace(/^● Your turn · /, "");
let skew = 0; // how far the server's clock is ahead of this one
const myTurn = () => Boolean(document.querySelector("[data-mine]"));
let wasMyTurn = myTurn();

export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcer").append(line);
  all("p", byId("announcer")).slice(0, -5).forEach((old) => old.remove());
}

const wordsOf = (item) =>
  all(":scope > p:not(.rolls), blockquote", item).map((part) => part.textContent).join(" ");

// `items` are new in the log or the chat, oldest first.
export function tell(items) {
  const said = items.map(wordsOf);
  if (myTurn() && !wasMyTurn) {
    said.push(`${byId("turn").textContent}.`);
    if (!document.hasFocus()) notify();
  }
  wasMyTurn = myTurn();
  document.title = wasMyTurn ? `● Your turn · ${title}` : title;
  if (said.length) announce(said.join(" "));
  tick();
}

export function setClock(now) {
  skew = now * 1000 - Date.now();
  tick();
}

function tick() {
  for (const clock of all("[data-deadline]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.deadline - (Date.now() + skew) / 1000));
    const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
    if (hours >= 48) clock.textContent = `${Math.floor(hours / 24)} days`;
    else if (hours) clock.textContent = `${hours} h ${minutes} min`;
    else clock.textContent = `${minutes}:${String(left % 60).padStart(2, "0")}`;
  }
}

const canNotify = isSecureContext && "Notification" in window;
const notifying = () => canNotify && recall("notify") && Notification.permission === "granted";

async function notify() {
  if (!notifying()) return;
  const icon = new URL("icon-192.png", import.meta.url).href;
  // Without `renotify`, one that replaces the last turn's would come in silence.
  const options = { body: title, icon, tag: location.pathname, renotify: true, data: location.href };
  try {
    new Notification("Your turn", options).onclick = () => focus();
  } catch {
    // Phones show notifications only through a service worker.
    (await worker())?.showNotification("Your turn", options);
  }
}

const worker = () => navigator.serviceWorker?.register(new URL("worker.js", import.meta.url));

const toggle = byId("notify");
if (toggle) {
  const show = () => toggle.setAttribute("aria-pressed", Boolean(notifying()));
  toggle.onclick = async () => {
    const wanted = !notifying();
    const allowed = wanted && canNotify && (await Notification.requestPermission()) === "granted";
    keep("notify", allowed);
    if (allowed) worker();
    else if (wanted) {
      byId("advice").textContent =
        "This browser will not show notifications from here. The tab’s title still says when it is your turn.";
    }
    show();
  };
  show();
}

// An alert's link, or a note about alerts, points into a box that is folded.
function unfold() {
  const box = location.hash && byId(location.hash.slice(1))?.closest("details");
  if (!box) return;
  box.open = true;
  box.scrollIntoView({ block: "center" });
}

addEventListener("hashchange", unfold);
unfold();
setInterval(tick, 500);

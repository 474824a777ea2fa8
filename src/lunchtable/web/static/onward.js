// Leaving a table's page: for the group's next game, and with the notes that have been read.

import { announce } from "./attention.js";

const GRACE_MS = 5000;

const byId = (id) => document.getElementById(id);
const table = byId("table");
const leaving = byId("leaving");
let stays = Boolean(byId("onward")); // whoever came back to an old game came to read it
let timer;

// A page that nobody is looking at waits, so that the lobby does not count its player as there.
function goAlong() {
  const writing = document.activeElement.matches("input, textarea") && document.activeElement.value;
  leaving.hidden = stays || document.hidden || Boolean(writing) || !byId("onward");
  if (leaving.hidden) timer = clearTimeout(timer);
  else if (!timer) {
    timer = setTimeout(leave, GRACE_MS);
    announce(leaving.firstChild.textContent);
  }
}

function leave() {
  stay(); // for the Back button
  location.assign(`${table.dataset.here}/next${table.matches(".screen") ? "?screen" : ""}`);
}

function stay() {
  stays = true;
  goAlong();
}

const lastNote = () => byId("chat").firstElementChild?.id.split("-")[1];
let read = lastNote();

function markRead() {
  if (!byId("my-seat") || read === lastNote()) return;
  const body = new URLSearchParams({ number: (read = lastNote()) });
  const headers = { Accept: "application/json" };
  fetch(`${table.dataset.here}/mark-read`, { method: "POST", body, headers, keepalive: true }).catch(() => {});
}

new MutationObserver(goAlong).observe(table, { attributeFilter: ["data-seq"] });
table.addEventListener("input", goAlong);
leaving.querySelector("button").addEventListener("click", stay);
// Whoever taps the way onward is going already.
byId("result").addEventListener("click", ({ target }) => target.closest("#onward a, #rematch button") && stay());
document.addEventListener("visibilitychange", () => {
  goAlong();
  if (document.hidden) markRead();
});

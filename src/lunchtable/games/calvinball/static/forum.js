// The forum pages work without this. With it, forms are sent in the background and each answer is
// kept in the browser's history, so Back and reload ask nothing, and the server need keep nothing.

import { all, byId, holdPressed, nextPaint, on, word } from "../../../web/static/site.js";
import { keep, recall } from "../../../web/static/storage.js";

/** @typedef {HTMLInputElement & Partial<Pick<HTMLSelectElement, "options">>} Control */

const PAUSE_MS = 700;
const LONG_TEXT = 10_000;
const main = byId("main");
/** @param {Control} field */
const draftKey = (field) => `forum ${field.dataset.keep}`;
/** @param {Control} field */
const isGiven = (field) => field.value !== "" && (field.options ? field.querySelector("[selected]") : true);

let entry = history.state ?? { id: Math.random() }; // with `html` if it is the answer to a form
/** What has been changed since the page came, by field name. @type {Record<string, string>} */
let typed = {};
let stale = false; // whether the post lags behind the form
let pause = 0;
let refreshing = Promise.resolve();

/** Storage may be refused or full. The page then merely forgets. @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function show() {
  if (entry.html) [main.innerHTML, document.title] = [entry.html, entry.title];
  typed = attempt(() => JSON.parse(sessionStorage.getItem(entry.id) ?? "null")) ?? entry.typed ?? {};
  stale = false;
  for (const field of /** @type {Control[]} */ (all("textarea, select, input", main))) {
    const kept = field.dataset.keep && !isGiven(field) ? recall(draftKey(field)) : null;
    const value = typed[field.name] ?? kept;
    if (value === null) continue;
    if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
    stale = true;
  }
  refresh();
}

// A session's storage is quick but small, so a long thread is left to the history entry.
function remember() {
  if (attempt(() => sessionStorage.setItem(entry.id, JSON.stringify(typed))) !== null) return;
  attempt(() => sessionStorage.removeItem(entry.id));
  attempt(() => history.replaceState({ ...entry, typed }, ""));
}

/** The thread goes with every answer, and a phone uploads slowly. @param {string} text */
async function gzipped(text) {
  // eslint-disable-next-line compat/compat -- without it, the text is sent as it is
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Blob([await new Response(stream).blob()], { type: "text/x-gzipped-field" });
}

/** @param {HTMLFormElement} form @param {string | null} address @param {string} name @param {string} value */
async function send(form, address, name, value) {
  const body = new FormData(form);
  if (name) body.set(name, value);
  for (const [field, text] of [...body]) {
    if (typeof text === "string" && text.length > LONG_TEXT && "CompressionStream" in window) body.set(field, await gzipped(text));
  }
  const answer = await fetch(address ?? "", { method: "POST", body });
  return { answer, page: new DOMParser().parseFromString(await answer.text(), "text/html") };
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
async function submit(form, button) {
  const address = button.getAttribute("formaction") ?? form.getAttribute("action");
  const { answer, page } = await send(form, address, button.name, button.value);
  if (answer.redirected) return location.assign(answer.url);
  const how = byId("post") && page.getElementById("post") ? "replaceState" : "pushState";
  entry = { id: Math.random(), html: page.getElementById("main")?.innerHTML, title: page.title };
  attempt(() => history[how](entry, "", answer.url));
  show();
  const place = byId("finished") ?? byId("editing");
  (place ?? main).focus({ preventScroll: true });
  (place?.closest("li") ?? place ?? document.body).scrollIntoView();
}

/** @param {string} text */
function problem(text) {
  const said = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  said.setAttribute("role", "alert");
  return said;
}

// Brings the previews and the post up to date, without disturbing whoever is typing.
async function update() {
  const form = /** @type {HTMLFormElement | null} */ (byId("draft"));
  if (!stale || !form || !main.querySelector("[data-live]")) return;
  stale = false;
  const { narration, suggested } = form;
  const job = byId("written") ? "write" : "correct";
  const sent = await send(form, form.getAttribute("action"), "do", job).catch(() => null);
  if (!form.isConnected) return;
  const fresh = (/** @type {string} */ id) => /** @type {Control | null} */ (sent?.page.getElementById(id));
  if (fresh("written") && suggested && narration.value === suggested.value) {
    narration.value = fresh("narration")?.value; // a suggestion that is left alone follows the play
  }
  stale ||= !sent;
  byId("written")?.replaceChildren(fresh("problem") ?? problem(word("write_again")));
  for (const old of all("[data-live]")) old.replaceWith(fresh(old.id) ?? old);
}

function refresh() {
  clearTimeout(pause);
  return (refreshing = refreshing.then(update));
}

on("input", "#main [name]", (field) => {
  if (field.type === "file") return;
  if (field.dataset.keep) keep(draftKey(field), field.value || null);
  typed[field.name] = field.value;
  remember();
  stale = true;
  clearTimeout(pause);
  pause = setTimeout(refresh, field.matches("select, [type=radio]") ? 0 : PAUSE_MS);
});

on("submit", "#main form", async (form, event) => {
  const [button, frame] = [/** @type {HTMLButtonElement | null} */ (event.submitter), main.firstElementChild];
  if (form.method !== "post" || !button || !frame) return;
  event.preventDefault();
  if (frame.hasAttribute("aria-busy")) return;
  frame.setAttribute("aria-busy", "true");
  // Gathering a long thread takes a while, so the tap is shown first.
  const answered = nextPaint().then(() => refreshing).then(() => submit(form, button));
  await holdPressed(answered).catch(() => button.after(problem(word("not_reached"))));
  frame.removeAttribute("aria-busy");
});

// "Copy the post" waits for the post to catch up, and is then pressed again.
main.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-copy=post]");
  if (!(button instanceof HTMLElement) || !event.isTrusted) return;
  event.stopPropagation();
  await holdPressed(refresh());
  if (byId("post")) button.click();
});

// A link to the present address would only reload it, and bring back the answer that it holds.
on("click", ".forum-tabs [aria-current]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  location.reload();
});

addEventListener("popstate", ({ state }) => {
  if (!state) return attempt(() => history.replaceState(entry, "")); // a link within the page
  if (state.id === entry.id) return;
  if (!state.html) return location.reload();
  entry = state;
  show();
});

attempt(() => history.replaceState(entry, ""));
show();

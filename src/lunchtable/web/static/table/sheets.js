// Whatever opens over the screen. Back, Escape and a tap outside close it.

import { merge } from "../merge.js";
import { all, byId, nextPaint, on, suggestName, word } from "../site.js";
import * as drafts from "./drafts.js";
import { html } from "./kit.js";
import { say } from "./requests.js";
import { here, onDraw, page, redraw } from "./state.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");

/** What the open sheet shows. @type {(() => {toString(): string}) | undefined} */
let content;
/** Its name, if the server draws it. */
let fetched = "";

/**
 * Fill the dialog first: the rest of the page is redrawn only after it has been painted.
 * One entry in the history stands for all that is open.
 * @param {HTMLDialogElement} dialog
 */
export function open(dialog) {
  if (!history.state?.open) history.pushState({ open: true }, "");
  if (!dialog.open) dialog.showModal();
  drafts.restore();
  say();
  nextPaint().then(redraw);
}

/** @param {() => {toString(): string}} draw called again whenever the page is drawn */
export function showSheet(draw) {
  [content, fetched] = [draw, ""];
  merge(body, draw(), true);
  open(sheet);
  body.scrollTop = 0;
}

export function closeSheet() {
  content = undefined;
  sheet.close();
  merge(body, "");
}

/** @param {string} name with any query, as in "player?about=2" */
export async function fetchSheet(name) {
  if (name !== fetched || !sheet.open) showSheet(() => "");
  fetched = name;
  const { uncovered } = page.state.me;
  const query = uncovered === null ? "" : `${name.includes("?") ? "&" : "?"}as=${uncovered}`;
  const answer = await fetch(`${here}/sheet/${name}${query}`).catch(() => null);
  const text = answer?.ok && (await answer.text());
  // Until this script has come, the sheet's forms would load a new page.
  await import("./extras/server-forms.js").catch(() => {});
  if (fetched !== name || !sheet.open) return;
  if (typeof text !== "string") return say(word("unreachable"));
  content = () => text;
  redraw();
}

/** Fetches the open sheet again, since the table has changed. */
export function refreshSheet() {
  if (sheet.open && fetched && fetched !== "rules") fetchSheet(fetched);
}

function unsentWords() {
  return html`<h2 id="unsent-title">${word("unsent")}</h2>${drafts.unsent().map(
    ([name]) => html`<div id="unsent-item-${name}" class="stack">
      <textarea id="unsent-${name}" class="prose" dir="auto" rows="4" data-draft="${name}" aria-labelledby="unsent-title"></textarea>
      <p class="row"><button type="button" data-copy="unsent-${name}">${word("copy")}</button>
        <button type="button" data-discard="${name}">${word("discard")}</button></p></div>`,
  )}`;
}

onDraw(() => {
  byId("unsent").hidden = !drafts.unsent().length || Boolean(page.state.cover);
  if (sheet.open && content && merge(body, content())) suggestName();
});

on("click", "[data-sheet]", (control, event) => {
  event.preventDefault();
  const name = control.dataset.sheet;
  if (name === "door") showSheet(() => page.state.door);
  else if (name === "unsent") showSheet(unsentWords);
  else fetchSheet(name);
});

on("click", "[data-discard]", (button) => {
  drafts.save(button.dataset.discard, "");
  if (!drafts.unsent().length) closeSheet();
  redraw();
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
  // The backdrop counts as the dialog itself.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.id !== "writer" && dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.open) return; // it has been opened again already
    say(byId("problem").textContent ?? "");
    if (dialog === sheet) closeSheet();
    if (!all("dialog[open]").length && history.state?.open) history.back();
    nextPaint().then(redraw);
  });
}

addEventListener("popstate", () => {
  if (!history.state?.open) for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) dialog.close();
});

// A keyboard covers the page without resizing it, so dialogs are told what is left in sight.
function fitToKeyboard() {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  const { style } = document.documentElement;
  style.setProperty("--sight", scale > 1.01 ? "100dvh" : `${height}px`);
  style.setProperty("--sight-top", scale > 1.01 ? "0px" : `${offsetTop}px`);
}
for (const event of ["resize", "scroll"]) visualViewport?.addEventListener(event, fitToKeyboard);

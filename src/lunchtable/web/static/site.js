// What every page has: copy buttons, the theme switch, and guards against a second tap.

import { decorate } from "./merge.js";
import { keep, recall } from "./storage.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

const SECOND_TAP_MS = 700;
const NEXT_PAGE_MS = 5000;

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [within] @returns {T[]}
 */
export const all = (selector, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/** For an element that the page is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Record<string, string>} */
const words = JSON.parse(byId("script-words").textContent ?? "");

/**
 * Words from `script_words.py`, with their gaps filled.
 * @param {string} key @param {Record<string, string | number>} [values]
 */
export const word = (key, values = {}) => words[key].replace(/{(\w+)}/g, (_, name) => `${values[name]}`);

/**
 * Handles an event on any element, now or later, that matches the selector.
 * @template {keyof DocumentEventMap} K
 * @param {K} type @param {string} selector
 * @param {(element: any, event: DocumentEventMap[K]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, event);
  });
}

/** For work that can wait until a tap has been shown. @returns {Promise<void>} */
export const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export function entropy() {
  const numbers = crypto.getRandomValues(new Uint32Array(4));
  return [...numbers].map((number) => number.toString(16).padStart(8, "0")).join("");
}

on("click", "[data-copy]", async (button) => {
  const source = /** @type {TextField} */ (byId(button.dataset.copy));
  if ("preferShare" in button.dataset && navigator.share) {
    return navigator.share({ text: source.textContent ?? "" }).catch(() => {}); // it was called off
  }
  let copied = true;
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // There is no clipboard API on plain http.
    if (source.select) source.select();
    else getSelection()?.selectAllChildren(source);
    copied = document.execCommand("copy");
  }
  button.dataset.label ??= button.textContent;
  button.textContent = word(copied ? "copied" : "selected");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});

// Phones are late to set `:active`, if they do at all, so a button is put down as the finger lands.
on("pointerdown", "button:enabled, .button", (button, { pointerType }) => button.toggleAttribute("data-down", pointerType !== "mouse"));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => all("[data-down]").forEach((button) => button.removeAttribute("data-down")));
}

/** The control whose tap is being handled. @type {Element | null} */
let pressed = null;

addEventListener(
  "click",
  ({ target }) => {
    pressed = /** @type {Element} */ (target).closest("button, .button");
    setTimeout(() => (pressed = null));
  },
  true,
);

/**
 * Whatever has just been tapped stays down until its answer comes, so a slow line never looks like a missed tap.
 * @template T
 * @param {Promise<T>} [answer] left out if it will replace the control, or may be a download
 */
export function holdPressed(answer = new Promise((resolve) => setTimeout(resolve, NEXT_PAGE_MS))) {
  const control = pressed;
  control?.setAttribute("aria-busy", "true");
  return answer.finally(() => control?.removeAttribute("aria-busy"));
}

// These come after every other listener, and so know whether the browser will fetch a page.
addEventListener("submit", (event) => event.defaultPrevented || holdPressed());
addEventListener("click", (event) => !event.defaultPrevented && pressed?.matches("a:not([href^='#'])") && holdPressed());

// By a finger's second tap, something else may lie under it. So that spot is covered for a moment.
const shield = Object.assign(document.createElement("div"), { id: "shield" });
shield.addEventListener("mousedown", (event) => event.preventDefault()); // a field keeps its keyboard
const topLayer = () => all("dialog[open]").pop() ?? document.body;
let uncover = 0;

export function shieldLastTap() {
  const { x, y, size, at } = recall("tap") ?? {};
  if (!(Date.now() - at < 10 * SECOND_TAP_MS)) return;
  shield.style.cssText = `left: ${x}px; top: ${y}px; width: ${size}px; height: ${size}px`;
  topLayer().append(shield);
  clearTimeout(uncover);
  uncover = setTimeout(() => shield.remove(), SECOND_TAP_MS);
}

/** For a dialog that has just opened over it. */
export const liftShield = () => shield.isConnected && topLayer().append(shield);

/** @param {MouseEvent} event @param {number} [size] of the spot, in pixels */
export function tapped({ clientX: x, clientY: y, detail }, size = 110) {
  keep("tap", detail ? { x, y, size, at: Date.now() } : null); // a key press has no place
  shieldLastTap();
}

const SENDS = "button:not([type=button], [name^=_], [data-copy])";
on("click", `:is(.table, [data-once]) :is(a, #board summary, form ${SENDS})`, (_, event) => {
  if (event.detail > 1) event.preventDefault();
  else tapped(event);
});

/**
 * A field takes whatever is pasted, and says if it is too much, where `maxlength` would cut it.
 * @param {TextField} field
 */
export function count(field) {
  const limit = Number(field.dataset.limit);
  const left = limit - [...field.value.trim()].length;
  const over = left < 0 ? word("too_long", { count: -left, limit }) : "";
  field.setCustomValidity(over);
  const after = field.closest(".inline") ?? field;
  if (after.nextElementSibling?.matches(".counter")) after.nextElementSibling.remove();
  if (left >= limit / 10) return;
  const counter = document.createElement("p");
  counter.className = over ? "counter over" : "counter";
  counter.textContent = over || word("characters_left", { count: left });
  after.after(counter);
}

on("input", "[data-limit]", count);

on("submit", ".theme", (form, event) => {
  event.preventDefault();
  const theme = /** @type {HTMLButtonElement} */ (event.submitter).value;
  document.documentElement.dataset.theme = theme;
  const body = new URLSearchParams({ theme });
  fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
  all("button", form).find((button) => button.offsetParent)?.focus();
});

// Finding the time zone is slow, so it waits until the form's fields are gathered.
on("formdata", "form", (form, { formData }) => {
  if (form.elements.timezone?.type === "hidden") formData.set("timezone", Intl.DateTimeFormat().resolvedOptions().timeZone);
});

on("submit", "form", (form) => {
  const { _entropy } = form.elements;
  if (_entropy) _entropy.value = entropy();
  const name = form.querySelector("[data-name]");
  if (name) keep("name", name.value);
});

/** Offers the name that this browser last gave. */
export function suggestName() {
  for (const field of /** @type {TextField[]} */ (all("[data-name]"))) field.value ||= recall("name") ?? "";
}

// A table keeps its own drafts.
if (!byId("table")) {
  for (const field of /** @type {TextField[]} */ (all("[data-draft]"))) {
    const key = `draft ${location.pathname} ${field.dataset.draft}`;
    field.value ||= recall(key) ?? "";
    field.addEventListener("input", () => keep(key, field.value || null));
  }
}
suggestName();
decorate(document);
shieldLastTap();

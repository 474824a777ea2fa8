// What every page has: copy buttons, the theme switch, and what only the browser can fill in.

import { keep, recall } from "./storage.js";

const SECOND_TAP_MS = 700;

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function entropy() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}

// The content security policy forbids style attributes, but lets a script set styles.
export function decorate() {
  for (const element of all("[data-style]")) element.style.cssText = element.dataset.style;
  for (const time of all("time[datetime]")) {
    const at = new Date(time.dateTime);
    const today = at.toDateString() === new Date().toDateString();
    const local = at.toLocaleString([], {
      timeStyle: "short",
      dateStyle: today ? undefined : "medium",
    });
    if (time.textContent !== local) time.textContent = local;
  }
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  let copied = true;
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // There is no clipboard API on plain http.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    copied = document.execCommand("copy");
  }
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

// By a finger's second tap, something else may lie under it. So that spot is covered for a moment.
const shield = Object.assign(document.createElement("div"), { id: "shield" });
let uncover;

export function shieldLastTap() {
  const { x, y, at } = recall("tap") ?? {};
  if (!(Date.now() - at < 10 * SECOND_TAP_MS)) return;
  shield.style.cssText = `left: ${x}px; top: ${y}px`;
  document.body.append(shield);
  clearTimeout(uncover);
  uncover = setTimeout(() => shield.remove(), SECOND_TAP_MS);
}

export function tapped({ clientX: x, clientY: y, detail }) {
  keep("tap", detail ? { x, y, at: Date.now() } : null); // a key press has no place
  shieldLastTap();
}

addEventListener("click", (event) => {
  const control = event.target.closest("button, a, #board summary");
  if (control?.dataset.copy) return copy(control);
  if (
    !control?.closest("#table, [data-once]") ||
    control.matches("[type=button], [name^=_], .react *")
  )
    return;
  if (event.detail > 1) event.preventDefault();
  else tapped(event);
});

// A field takes whatever is pasted, and says if it is too much, where `maxlength` would cut it.
export function count(field) {
  const left = field.dataset.limit - [...field.value.trim()].length;
  const over = left < 0 ? `${-left} too many characters: the most is ${field.dataset.limit}.` : "";
  field.setCustomValidity(over);
  const after = field.closest(".inline") ?? field;
  if (after.nextElementSibling?.matches(".counter")) after.nextElementSibling.remove();
  if (left >= field.dataset.limit / 10) return;
  const textContent = over || `${left} characters left`;
  after.after(
    Object.assign(document.createElement("p"), {
      className: `counter ${over && "over"}`,
      textContent,
    }),
  );
}

addEventListener("input", ({ target }) => target.dataset.limit && count(target));

function switchTheme(event) {
  event.preventDefault();
  const theme = (document.documentElement.dataset.theme = event.submitter.value);
  const body = new URLSearchParams({ theme });
  fetch(event.target.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
  all("button", event.target)
    .find((button) => button.offsetParent)
    .focus();
}

function complete(form) {
  const { timezone, _entropy } = form.elements;
  if (timezone?.type === "hidden")
    timezone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (_entropy) _entropy.value = entropy();
  for (const field of all("[data-name]", form)) keep("name", field.value);
}

document.querySelector(".theme").addEventListener("submit", switchTheme);
addEventListener("submit", (event) => complete(event.target), true);
for (const field of all("[data-name]")) field.value ||= recall("name") ?? "";

// A table keeps its own drafts.
if (!document.getElementById("table")) {
  for (const field of all("[data-draft]")) {
    const key = `draft ${location.pathname} ${field.dataset.draft}`;
    field.value ||= recall(key) ?? "";
    field.addEventListener("input", () => keep(key, field.value || null));
  }
}
decorate();
shieldLastTap();

// What every page has: copy buttons, the theme switch, and what only the browser can fill in.

import { keep, recall } from "./storage.js";

const DOUBLE_TAP_MS = 350;
let lastSubmit = -Infinity;
let touched = false;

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
    const local = at.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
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

// By the second click of a double click, another move may lie under the pointer.
function isSecondClick(event) {
  const soon = event.timeStamp - lastSubmit < DOUBLE_TAP_MS;
  return event.detail > 1 || (soon && touched); // some phones count every tap as a first
}

addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.copy) return copy(button);
  if (!button?.form || button.name.startsWith("_")) return;
  if (isSecondClick(event)) event.preventDefault();
  else lastSubmit = event.timeStamp;
});

function switchTheme(event) {
  event.preventDefault();
  const theme = (document.documentElement.dataset.theme = event.submitter.value);
  const body = new URLSearchParams({ theme });
  fetch(event.target.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
  all("button", event.target).find((button) => button.offsetParent).focus();
}

function complete(form) {
  const { timezone, _entropy } = form.elements;
  if (timezone?.type === "hidden") timezone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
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

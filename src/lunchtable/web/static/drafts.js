// Whatever is typed at a table is kept in the browser until the server has it, or it is discarded.

import { all, count } from "./site.js";
import { keep, recall } from "./storage.js";

const table = document.getElementById("table");
const list = document.getElementById("orphan-list");
let key, decision;
let backedUp = table.dataset.kept;

const drafts = () => recall(key) ?? {};
const fields = () => all("[data-draft]", table);
const writable = () => all("[data-draft], [data-unsent]", table);
const nameOf = (field) => field.dataset.draft ?? field.dataset.unsent;
const CHOICE = ".offer :is(select, [type=number]):not([name^=_], [name=face])";

// Texts outlast their question. What was chosen, and in which form, does not.
function choices() {
  const kept = recall(`${key} choices`);
  return kept?.decision === decision ? kept : { decision, values: {} };
}

function save(name, text) {
  const kept = { ...drafts(), [name]: text };
  if (!text) delete kept[name];
  keep(key, kept);
}

// Those who share a device each have their own.
export function belongTo(sharer, presentDecision = decision) {
  key = `drafts ${table.dataset.here} ${sharer ?? ""}`;
  decision = presentDecision;
}

// Takes in what the server put on the page, and what was typed before this script ran.
export function adopt() {
  if (backedUp && !recall(key)) keep(key, JSON.parse(backedUp));
  for (const field of fields()) if (field.value) save(field.dataset.draft, field.value);
  for (const orphan of all("[data-orphan]")) save(orphan.dataset.orphan, orphan.textContent);
  const { form, values } = choices();
  const inUse = document.getElementById(form);
  const filled = inUse
    ? [...inUse.elements].filter(({ name }) => drafts()[name] || name in values)
    : [];
  filled.forEach(unfold);
}

// Safari empties a site's storage after a week away, so the seat keeps a copy.
export function backUp() {
  const own = recall(`drafts ${table.dataset.here} `) ?? {};
  const draft = Object.keys(own).length ? JSON.stringify(own) : "";
  if (draft !== backedUp)
    navigator.sendBeacon(`${table.dataset.here}/draft`, new URLSearchParams({ draft }));
  backedUp = draft;
}

function unfold(field) {
  for (let folded; (folded = field.closest("details:not([open])"));) folded.open = true;
}

export function write(field, text) {
  save(nameOf(field), text);
  restore();
}

export function setAside(text) {
  save(`aside-${Date.now()}`, text);
}

// Words that were changed while the move was on its way are a new draft.
export function forget(sent) {
  for (const [name, text] of Object.entries(drafts())) if (sent[name] === text) save(name, "");
}

// All that is written on the board. A move settles the question, so the choices not taken go too.
export const onBoard = () =>
  Object.fromEntries(all("#board [data-draft]").map((field) => [nameOf(field), field.value]));

export function restore() {
  const kept = drafts();
  const placed = new Set(fields().map((field) => field.dataset.draft));
  const homeless = Object.keys(kept).filter((name) => !placed.has(name) && kept[name].trim());
  for (const item of [...list.children]) {
    const name = item.querySelector("textarea")?.dataset.unsent;
    const at = homeless.indexOf(name);
    if (at < 0) item.remove();
    else homeless.splice(at, 1);
  }
  list.append(...homeless.map((name) => orphan(name, kept[name])));
  list.parentElement.hidden = !list.children.length;
  for (const field of writable()) {
    const text = kept[nameOf(field)] ?? "";
    if (field.value !== text) field.value = text;
    if (field.dataset.limit) count(field);
  }
  const { values } = choices();
  for (const field of all(CHOICE, table)) {
    const value = values[field.name];
    const fits = !field.options || [...field.options].some((option) => option.value === value);
    if (value !== undefined && fits && field.value !== value) field.value = value;
  }
}

function orphan(name, text) {
  const item = document.getElementById("orphan").content.cloneNode(true);
  const field = item.querySelector("textarea");
  field.textContent = text;
  field.dataset.unsent = name;
  field.id = item.querySelector("[data-copy]").dataset.copy = `unsent-${name}`;
  item.querySelector("[data-discard]").onclick = () => write(field, "");
  return item;
}

// Call before the page changes, and call the result afterwards. If the field that was being written
// in has gone, the caret follows its words, so that the writer need not even stop.
export function holdCaret() {
  const old = document.activeElement;
  const { selectionStart, selectionEnd } = old;
  return () => {
    if (old.isConnected || !nameOf(old)) return;
    const heirs = writable().filter((field) => nameOf(field) === nameOf(old));
    const folded = (field) => field.closest("details:not([open])");
    const heir = heirs.find(({ id }) => id === old.id) ?? heirs.find((f) => !folded(f)) ?? heirs[0];
    if (!heir) return;
    unfold(heir);
    heir.focus();
    heir.setSelectionRange(selectionStart, selectionEnd);
  };
}

table.addEventListener("input", ({ target }) => {
  if (target.form?.matches(".offer")) {
    const kept = { ...choices(), form: target.form.getAttribute("id") };
    if (target.matches(CHOICE)) kept.values[target.name] = target.value;
    keep(`${key} choices`, kept);
  }
  if (nameOf(target)) save(nameOf(target), target.value);
  restore();
});
addEventListener("storage", restore); // the same table in another tab

// The editor works by plain forms. This sends each change as it is made, and shows the page that comes back.

import { merge } from "../../../web/static/merge.js";
import { shrunk } from "../../../web/static/photo.js";
import { all, byId, holdPressed, on } from "../../../web/static/site.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const REFRESH_MS = 5000;
const [form] = /** @type {HTMLFormElement[]} */ (all("[data-autosave]"));

/** What has been changed here and not yet sent. Nothing else is sent, so a friend's changes stand. */
const unsent = /** @type {Map<string, string | File>} */ (new Map());
/** @type {Promise<void> | null} */
let saving = null;
let timer = 0;
/** The photo that was last chosen, as it is on this device. */
const chosen = new Image();

/** @param {"saved" | "saving" | "offline" | "refused"} state @param {string} [message] */
function show(state, message = "") {
  byId("saving").dataset.state = state;
  all("[data-when=refused]")[0].textContent = message;
}

/** @param {string} html @param {string} id */
const partOf = (html, id) => new DOMParser().parseFromString(html, "text/html").getElementById(id);

/** @param {ParentNode} within */
const fieldsIn = (within) => /** @type {Field[]} */ (all("[name]:is(input, textarea, select)", within));

function save() {
  clearTimeout(timer);
  if (unsent.size) saving ??= send().finally(() => (saving = null));
  return saving;
}

async function send() {
  while (unsent.size) {
    const sent = new Map(unsent);
    const body = new FormData();
    for (const menu of /** @type {Field[]} */ (all("[open] [data-menu]", form))) body.set(menu.name, menu.value);
    for (const [name, value] of sent) {
      body.set(name, value instanceof File ? await shrunk(value, Number(form.dataset.photoSide)) : value);
    }
    try {
      const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
      if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
      const said = answer.ok ? await answer.text() : (await answer.json()).message;
      // A photo that was refused is dropped. Words are kept, to go with the next change.
      for (const [name, value] of sent) {
        if (unsent.get(name) === value && (answer.ok || value instanceof File)) unsent.delete(name);
      }
      if (!answer.ok) {
        hideChosenOnceSent();
        return show("refused", said);
      }
      redraw(said);
    } catch {
      timer = setTimeout(save, RETRY_MS);
      return show("offline");
    }
  }
  show("saved");
}

/** @param {string} html */
function redraw(html) {
  const fresh = partOf(html, form.id);
  if (!fresh || unsent.size) return;
  const typing = document.activeElement?.matches("textarea, [type=text]") && document.activeElement;
  const saved = new FormData(/** @type {HTMLFormElement} */ (fresh));
  merge(form, fresh.innerHTML);
  for (const field of fieldsIn(form)) {
    if (field instanceof HTMLInputElement && field.type === "radio") field.checked = field.defaultChecked;
    else if (field !== typing) field.value = field.type === "file" ? "" : String(saved.get(field.name) ?? "");
  }
}

/** On a poor line a photo takes seconds to go and come back, so the card shows it meanwhile. @param {File} file */
async function showChosen(file) {
  URL.revokeObjectURL(chosen.src);
  chosen.src = URL.createObjectURL(file);
  const isPicture = await chosen.decode().then(() => true, () => false);
  if (!isPicture || unsent.get("photo") !== file) return;
  form.style.setProperty("--chosen", `url("${chosen.src}")`);
  form.classList.add("photo-chosen");
}

function hideChosenOnceSent() {
  if (!unsent.has("photo")) form.classList.remove("photo-chosen");
}

byId("preview")?.addEventListener("load", hideChosenOnceSent, true);

on("input", "[data-autosave] [name]", (field) => {
  if (field.type === "file" && !field.files.length) return;
  unsent.set(field.name, field.files?.[0] ?? field.value);
  if (field.files) showChosen(field.files[0]);
  if (field.type === "radio") byId("drawings").removeAttribute("open");
  show("saving");
  clearTimeout(timer);
  timer = setTimeout(save, field.matches("textarea, [type=text]") ? PAUSE_MS : 0);
});

// Every button waits for what is on its way, so that nothing arrives out of order.
on("submit", "form", async (sent, event) => {
  if (!saving && !(unsent.size && byId("saving").dataset.state !== "refused")) return;
  event.preventDefault();
  const { submitter } = event;
  holdPressed();
  await save();
  if (!unsent.size) setTimeout(() => sent.requestSubmit(submitter?.isConnected ? submitter : null));
});

form?.addEventListener("formdata", ({ formData }) => {
  for (const field of fieldsIn(form)) {
    if (!unsent.has(field.name) && !field.matches("[open] [data-menu]")) formData.delete(field.name);
  }
});

addEventListener("beforeunload", (event) => {
  if (save()) event.preventDefault();
});

/** Shows what friends have changed. The server sends nothing if the deck is as it was. */
async function refresh() {
  const cards = byId("cards");
  if (!cards || document.hidden || all(".tool[open]").length) return;
  const address = new URL(location.href);
  address.searchParams.set("since", cards.dataset.since ?? "");
  const html = await fetch(address).then((answer) => answer.text()).catch(() => "");
  const fresh = partOf(html, "cards");
  if (!fresh) return;
  cards.dataset.since = fresh.dataset.since;
  merge(cards, fresh.innerHTML);
  merge(byId("toolbar"), partOf(html, "toolbar")?.innerHTML ?? "");
}

setInterval(refresh, REFRESH_MS);

// A phone may put the page away for good.
document.addEventListener("visibilitychange", () => (document.hidden ? save() : refresh()));

on("change", "[data-on-file] [type=file]", (field) => field.form.requestSubmit());

on("click", "body", (_, { target }) => {
  for (const open of all(".tool[open], #drawings[open]")) {
    if (!open.contains(/** @type {Node} */ (target))) open.removeAttribute("open");
  }
});

for (const field of /** @type {HTMLInputElement[]} */ (all("[autofocus]"))) field.select();

// The chat, and the short log above it. On a wide screen they stand beside the table.

import { merge } from "../merge.js";
import { byId, entropy, nextPaint, on, word } from "../site.js";
import { keep, recall } from "../storage.js";
import * as drafts from "./drafts.js";
import { withBubbles } from "./extras.js";
import { face, html } from "./kit.js";
import { Failure, postInTurn, retryWhileLive, say } from "./requests.js";
import { open } from "./sheets.js";
import * as show from "./show.js";
import { here, onDraw, page, redraw, root } from "./state.js";

const RESEND_MS = 5000;

const side = /** @type {HTMLDialogElement} */ (byId("side"));
const [list, log, form] = ["chat", "log", "chat-form"].map(byId);
/** The number of the last note that was in sight, and of the last that the server knows was. */
let read = page.heard.chats - Number(root.dataset.unread);
let marked = page.heard.chats;
/** @type {typeof page.notes | undefined} */
let drawn;

onDraw(() => {
  const { me, players } = page.state;
  const { beat, revealed } = show.onShow();
  const lines = show.beats.filter((each) => revealed || each !== beat).map(({ id, seat = -1, follows, outcome }) =>
    html`<li id="line-${id}">${!follows && players[seat] && face(players[seat])}<span>${outcome}</span></li>`);
  if (merge(log, html`${lines}`)) log.scrollTop = log.scrollHeight;
  if (drawn !== page.notes) drawNotes();
  form.hidden = byId("remarks").hidden = !me.can_talk;
  const writers = page.signals.writers.filter(({ seat, writing }) => writing === "note" && !me.held.includes(seat ?? -1));
  merge(byId("writers"), html`${writers.map(({ name }) => html`<bdi>${word("is_writing", { name })}</bdi> `)}`);

  // As on the server, writing a note counts as reading those before it.
  read = Math.max(read, page.notes.findLast(({ seat }) => me.held.includes(seat ?? -1))?.number ?? 0);
  if (read !== page.heard.chats && list.offsetParent && !document.hidden) read = page.heard.chats;
  const count = Math.max(page.heard.chats - read, 0);
  byId("unread").textContent = count ? `${count}` : "";
  byId("open-chat").setAttribute("aria-label", count ? word("chat_unread", { count }) : word("chat"));
});

function drawNotes() {
  drawn = page.notes;
  const notes = drawn.map(({ number, name, text, hidden }) =>
    html`<li id="said-${number}"><b><bdi>${name}</bdi></b> <span class="prose" dir="auto">${text}</span>
      ${page.state.me.host && !hidden && html`<a href="${here}/hide-chat?number=${number}">${word("hide")}</a>`}</li>`);
  if (merge(list, html`${notes}`)) list.scrollTop = list.scrollHeight;
}

// A long chat is slow to lay out, so the notes that are out of sight come a moment later.
byId("open-chat").addEventListener("click", async () => {
  list.classList.add("opening");
  open(side);
  list.scrollTop = list.scrollHeight;
  await nextPaint();
  list.classList.remove("opening");
  list.scrollTop = list.scrollHeight;
});

// A note leaves its box at once, and waits here, through a reload too, until it is answered.
/** @returns {Record<string, string>} */
const outbox = () => recall(`notes ${here}`) ?? {};
/** @type {Set<string>} */
const onTheirWay = new Set();

/** @param {string} text */
export function sendNote(text) {
  const key = entropy();
  keep(`notes ${here}`, { ...outbox(), [key]: text });
  const { held } = page.state.me;
  if (held.length === 1 && text.trim()) {
    withBubbles((it) => it.showBubble({ seat: held[0], name: page.state.players[held[0]].name, text: text.trim() }));
  }
  deliver(key);
}

export const resendNotes = () => Object.keys(outbox()).forEach(deliver);

/** @param {string} key */
async function deliver(key) {
  const text = outbox()[key];
  if (onTheirWay.has(key)) return;
  onTheirWay.add(key);
  /** @type {Failure | null} */
  const error = await postInTurn(`${here}/say`, new URLSearchParams({ "chat-message": text }), key).then(() => null, (it) => it);
  onTheirWay.delete(key);
  if (error && !error.cause) {
    retryWhileLive(resendNotes, RESEND_MS);
    return say(word("note_waits"));
  }
  const { [key]: _, ...others } = outbox();
  keep(`notes ${here}`, Object.keys(others).length ? others : null);
  if (error) withBubbles((it) => it.dropBubbles((said) => said.text === text.trim()));
  if (error) drafts.setAside(text);
  if (error || byId("problem").textContent === word("note_waits")) say(error?.message);
  document.dispatchEvent(new Event("posted"));
  redraw();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sendNote(/** @type {HTMLInputElement} */ (byId("chat-message")).value);
  drafts.save("chat-message", "");
  redraw();
});

on("click", "[data-remark]", (button) => {
  side.close();
  sendNote(button.textContent);
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden || read <= marked || !page.state.me.held.length) return;
  const body = new URLSearchParams({ number: `${(marked = read)}` });
  fetch(`${here}/mark-read`, { method: "POST", body, headers: { Accept: "application/json" }, keepalive: true }).catch(() => {});
});

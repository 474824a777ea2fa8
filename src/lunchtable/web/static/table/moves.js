// One move at a time is on its way. It is kept, through a reload too, until it is answered.

import { entropy, holdPressed } from "../site.js";
import { keep, recall } from "../storage.js";
import * as drafts from "./drafts.js";
import { Failure, post, retryWhileLive, say } from "./requests.js";
import { here, page, redraw, root } from "./state.js";
import { suggested } from "./suggestions.js";

/** @import { Move } from "./types.js" */

/**
 * @typedef {object} Pending
 * @property {{seen: number, move: Move, seat: number | null, entropy: string, later: boolean}} sent
 * @property {Record<string, string>} written the drafts for this decision, in any of its offers
 * @property {string[]} unused those of them that the player wrote, and the move leaves out
 * @property {number | null} sharer
 * @property {boolean} [passes] whether it only lets a moment go by, which another player may end first
 */

const key = `move ${here}`;
/** @type {Pending | null} */
export let pending;

/** @type {{send(text: string): boolean, refresh(): void}} */
let line;

/** @param {typeof line} connection */
export function sendBy(connection) {
  line = connection;
}

let release = () => {};

/** @param {Pending | null} move */
function awaitAnswer(move) {
  release();
  if (move) holdPressed(new Promise((resolve) => (release = () => resolve(0))));
  keep(key, (pending = move));
  root.classList.toggle("sending", Boolean(move));
}

/** @param {Move} move @param {{passes?: boolean, later?: boolean}} [how] `later` is whether its words will follow */
export function send(move, { passes, later = false } = {}) {
  if (pending) return;
  const { seat, sharer } = page.state.me;
  const [kept, { words }] = [drafts.drafts(), suggested()];
  const names = [...new Set(drafts.asked())].filter((name) => kept[name]);
  const written = Object.fromEntries(names.map((name) => [name, kept[name]]));
  const unused = names.filter((name) => !(name in move) && kept[name].trim() && kept[name] !== words[name]);
  awaitAnswer({ sent: { seen: page.heard.seq, move, seat, entropy: entropy(), later }, written, unused, sharer, passes });
  say();
  deliver();
  if (later) document.dispatchEvent(new Event("put-off"));
}

/** @param {HTMLFormElement} form an offer's, whether the server drew it or the page did */
export function sendForm(form, later = false) {
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const answers = Object.entries(fields).filter(([name]) => !name.startsWith("_"));
  send({ ...Object.fromEntries(answers), ...JSON.parse(fields._move), ...JSON.parse(fields._with ?? "{}") }, { later });
}

let [attempts, retry] = [0, 0];

/** Sends the pending move, if there is one. A repeat changes nothing, and only the latest answer counts. */
export async function deliver() {
  const [move, attempt] = [pending, ++attempts];
  const isLatest = () => pending === move && attempts === attempt;
  clearTimeout(retry);
  if (!move || line.send(JSON.stringify(move.sent))) return;
  const { seen, seat, entropy } = move.sent;
  const body = new URLSearchParams({ _move: JSON.stringify(move.sent.move), _seat: `${seat}`, _entropy: entropy });
  if (move.sent.later) body.set("_later", "");
  try {
    await post(`${here}/move?seen=${seen}`, body);
    if (isLatest()) accepted();
    line.refresh();
  } catch (error) {
    if (!isLatest()) return;
    if (error instanceof Failure && error.cause) refused(error.message, `${error.cause}`);
    else retry = retryWhileLive(deliver);
  }
}

export function accepted() {
  if (!pending) return;
  const { written, unused = [], sharer } = pending;
  // Words that were changed while the move was on its way are a new draft.
  for (const [name, text] of Object.entries(written)) {
    if (drafts.drafts(sharer)[name] !== text) continue;
    if (unused.includes(name)) drafts.setAside(text, sharer);
    drafts.save(name, "", sharer);
  }
  awaitAnswer(null);
  document.dispatchEvent(new Event("moved"));
}

/** @param {string} problem @param {string} [cause] */
export function refused(problem, cause) {
  // Letting a timed moment go by has worked, even if someone else ended it first.
  if (!(cause === "stale" && pending?.passes)) say(problem);
  awaitAnswer(null);
  redraw();
}

awaitAnswer(recall(key));

// A timed moment goes by after the same short countdown on every page, unless its player asks to wait.

import { on, word } from "../../site.js";
import { html } from "../kit.js";
import { pending, send } from "../moves.js";
import { act } from "../requests.js";
import { page, redraw } from "../state.js";

const COUNTDOWN_MS = 3000;
const RETRY_MS = 250;

let timer = 0;
/** When the page passes by itself, by the server's clock; 0 once the player has asked to wait. */
let passesAt = 0;
let decision = -1;

function pass() {
  clearTimeout(timer);
  const { interlude } = page.state;
  if (interlude?.move) send(interlude.move, { passes: true });
  else if (interlude) act("carry-on", {}, { mayBeLate: true });
}

// One move goes at a time, and the move that led to this moment may not have been answered yet.
function passWhenFree() {
  if (pending) timer = setTimeout(passWhenFree, RETRY_MS);
  else pass();
}

export function wait() {
  clearTimeout(timer);
  passesAt = 0;
}

/** Starts the countdown if it has not begun, and gives its controls. */
export function interlude() {
  if (!page.state.interlude) return void clearTimeout(timer);
  if (decision !== page.heard.decision) {
    decision = page.heard.decision;
    passesAt = (Date.now() + page.skew + COUNTDOWN_MS) / 1000;
    clearTimeout(timer);
    timer = setTimeout(passWhenFree, COUNTDOWN_MS);
  }
  const ends = passesAt || (page.state.me.held.length === 1 && page.state.bar.deadline);
  return html`<p>${page.state.interlude.text} ${ends && html`<time class="tag" data-deadline="${ends}"></time>`}</p>
    ${passesAt > 0 ? html`<button type="button" id="wait">${word("wait")}</button>` : html`<button type="button" id="carry-on">${word("carry_on")}</button>`}`;
}

on("click", "#carry-on", pass);
on("click", "#wait, [data-pick], [data-uncover], #board form", () => {
  if (!passesAt) return;
  wait();
  redraw();
});

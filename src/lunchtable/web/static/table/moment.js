// The moment: one beat, its words, its reactions, and the steps to the others.

import { merge } from "../merge.js";
import { byId, on, word } from "../site.js";
import { asset, classes, face, html, icon } from "./kit.js";
import { Pages, paged } from "./pages.js";
import { reactionButtons } from "./reactions.js";
import { showSheet } from "./sheets.js";
import * as show from "./show.js";
import { here, isTelevision, later, onDraw, page, redraw } from "./state.js";

/** @import { Beat } from "./types.js" */

/** The sizes of type that are tried, largest first. Words that fit none of them are paged. */
const SCALES = isTelevision ? [2.1, 1.9, 1.7, 1.5] : [1.3, 1.15, 1, 0.9, 0.82];

const [text, steps, instead] = ["beat", "steps", "instead"].map(byId);
const pages = new Pages(text, SCALES);
let shownId = "";
paged.unshift(pages);

function draw() {
  const { beat, now, revealed } = show.onShow();
  const other = show.stateToActOn() === page.state && (later.keypad?.() ?? (now.table && page.board.moment?.(now)));
  merge(instead, other || "");
  instead.hidden = !other;
  text.hidden = steps.hidden = Boolean(other);
  if (other) return void merge(text, "");
  if (shownId !== beat?.id) [shownId, pages.at] = [beat?.id ?? "", 0];
  const feel = revealed && beat ? `${beat.mood ?? ""} ${beat.look ?? ""} ${classes({ "to-me": beat.to_me, notice: beat.notice })}` : "";
  byId("moment").className = `moment ${feel} ${classes({ playing: show.isPlaying() })}`;
  if (merge(text, beat ? told(beat, revealed) : "")) pages.fit();
  merge(steps, beat ? controls(beat, revealed) : "");
}

onDraw(draw);

/** @param {Beat} beat @param {boolean} [revealed] */
export function told(beat, revealed = true) {
  const mover = beat.follows ? undefined : page.state.players[beat.seat ?? -1];
  const picture = mover ? face(mover) : revealed && beat.picture && html`<img class="face" src="${asset(beat.picture)}" alt="">`;
  if (!revealed) return html`<h2 id="lead-in-${beat.id}" class="outcome">${picture}${beat.lead_in}</h2>`;
  const { words = [], tags = [] } = beat;
  const lines = (/** @type {string} */ text) =>
    text.split("\n").map((line, n) => html`<span class="line" data-style="--line: ${n}">${line}\n</span>`);
  return html`<h2 id="outcome-${beat.id}" class="outcome">${picture}${beat.to_me && html`<b class="tag">${word("to_you")}</b> `}${beat.outcome}
      ${tags.map((tag) => html`<span class="tag">${tag}</span> `)}</h2>
    ${beat.aside && html`<p class="aside" dir="auto">${beat.aside}</p>`}
    ${words.map(([heading, text], n) => html`<p id="words-${beat.id}-${n}" class="prose" dir="auto">${words.length > 1 && html`<b>${heading}</b> `}${lines(text)}</p>`)}`;
}

/** @param {Beat} beat @param {boolean} revealed */
function controls(beat, revealed) {
  const [number, count] = [show.beats.indexOf(beat) + 1, show.beats.length + show.waiting()];
  const place = pages.count > 1 ? word("page_count", { number: pages.at + 1, count: pages.count }) : word("beat_count", { number, count });
  /** @param {number} by @param {string} name @param {boolean} can */
  const step = (by, name, can) =>
    html`<button type="button" id="${name}" class="bare" data-step="${by}" aria-label="${word(name)}" aria-disabled="${`${!can}`}">${icon(name)}</button>`;
  return html`${step(-1, "earlier", number > 1 || pages.at > 0)}
    <button type="button" id="details" class="bare ${classes({ paged: pages.count > 1 })}" aria-label="${place}. ${word("details")}">${place}</button>
    ${step(1, "later", number < count || pages.at < pages.count - 1)}
    ${revealed && reactionButtons(beat)}
    ${revealed && canShare(beat) && html`<button type="button" id="share" class="bare" data-share="${beat.seq}" aria-label="${word("share")}">${icon("share")}</button>`}`;
}

/** @param {Beat} beat */
const canShare = (beat) => !isTelevision && !beat.hidden && beat.id !== "ending";

/** All of a beat, with its arithmetic and what can be done about its words. @param {Beat} beat */
function inFull(beat) {
  const hide = page.state.me.host && beat.words && !beat.hidden;
  return html`<div class="told">${told(beat)}</div>
    <ol class="working">${beat.detail?.map((line) => html`<li>${line}</li>`)}</ol>
    <p class="row">
      ${canShare(beat) && html`<button type="button" class="primary" data-share="${beat.seq}">${icon("share")}${word("share")}</button>`}
      ${beat.rewordable && html`<a class="button" href="${here}/reword?number=${beat.words_for ?? beat.seq}">${word(beat.by_person ? "reword" : "own_words")}</a>`}
      ${hide && html`<a class="button" href="${here}/hide-move?number=${beat.words_for ?? beat.seq}">${word("hide")}</a>`}
    </p>`;
}

on("click", "[data-step]", (button) => {
  const [by, { beat }] = [Number(button.dataset.step), show.onShow()];
  const turnsPage = pages.at + by >= 0 && pages.at + by < pages.count;
  show.skip();
  if (turnsPage) pages.turnTo(pages.at + by);
  show.stepTo((beat && !turnsPage && show.beats[show.beats.indexOf(beat) + by]) || beat);
  redraw();
});

on("click", "#details, #beat", (element) => {
  const { beat } = show.onShow();
  if (element === text && show.isPlaying()) {
    show.skip();
    redraw();
  } else if (beat) showSheet(() => inFull(show.beats.find(({ id }) => id === beat.id) ?? beat));
});

new ResizeObserver(() => {
  pages.fit();
  draw();
}).observe(text);

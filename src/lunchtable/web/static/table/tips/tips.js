// Each new thing is explained once a browser, in a line beside it.

import { all, byId, nextPaint, word } from "../../site.js";
import { keep } from "../../storage.js";
import { FRAME_TIPS, tipName, tipsSeen } from "../extras.js";
import { paged } from "../pages.js";
import { announce } from "../requests.js";
import { isPlaying, onShow } from "../show.js";
import { onDraw, page, root } from "../state.js";
import { findRoom } from "./room.js";

/** A tip that went sooner than this was not read, and will come again. */
const GLANCE_MS = 1500;
const STAYS_MS = 9000;
const BETWEEN_MS = 1200;
/** Looking for room is slow, so it waits until the screen has been still for this long. */
const STILL_MS = 200;
const WIDTHS_REM = [21, 14, 10];

const tip = Object.assign(document.createElement("p"), { id: "tip", hidden: true });
tip.setAttribute("aria-hidden", "true"); // a screen reader hears it from the announcer
const ring = Object.assign(document.createElement("div"), { id: "tip-ring", hidden: true });
root.append(ring);
byId("moment").prepend(tip);

/** @typedef {{name: string, text: string, selector: string}} Unseen */
/** @type {(Unseen & {since: number}) | undefined} */
let showing;
let [timer, resumesAt, search] = [0, 0, 0];
/** @type {Promise<void> | undefined} */
let moving;

/** Most urgent first. @returns {Unseen[]} */
function unseen() {
  const seen = tipsSeen();
  const own = page.state.tips.map((it) => ({ name: tipName(it), text: it.text, selector: `[data-tip~="${CSS.escape(it.key)}"]` }));
  const frames = Object.entries(FRAME_TIPS).map(([name, selector]) => ({ name, text: word(name), selector }));
  // The frame can wait until the player has made a move.
  const hasMoved = page.state.me.held.length > 1 || onShow().beat?.own || !page.state.bar.mine || !own.length;
  return [...own, ...(hasMoved ? frames : [])].filter(({ name }) => !seen.includes(name));
}

function isCalm() {
  const { setup, me, cover, interlude } = page.state;
  const busy = isPlaying() || cover || interlude || document.hidden || all("dialog[open]").length;
  return setup.status === "playing" && me.held.length > 0 && !busy && onShow().now.live;
}

function update() {
  moving = undefined;
  const due = isCalm() && performance.now() >= resumesAt ? unseen() : [];
  const stays = due.find(({ name }) => name === showing?.name);
  if (showing) return void ((stays && place(stays)) || finish());
  const next = due.find(place);
  if (!next) return hide();
  showing = { ...next, since: performance.now() };
  timer = setTimeout(finish, STAYS_MS);
  announce(next.text);
}

function finish() {
  if (!showing) return;
  if (performance.now() > showing.since + GLANCE_MS) keep("tips", [...tipsSeen(), showing.name]);
  showing = undefined;
  hide();
  clearTimeout(timer);
  resumesAt = performance.now() + BETWEEN_MS;
  setTimeout(update, BETWEEN_MS + 50);
}

function hide() {
  tip.hidden = ring.hidden = true;
}

/** @param {Unseen} wanted @returns {boolean} whether its thing is in sight, and there is room to explain it */
function place({ text, selector }) {
  const thing = all(selector, root).find((each) => each.getBoundingClientRect().width > 0 && !each.closest("[inert]"));
  if (!thing) return false;
  const box = thing.getBoundingClientRect();
  if (tip.textContent !== text) tip.textContent = text;
  tip.hidden = ring.hidden = false;
  ring.style.cssText = `left: ${box.left}px; top: ${box.top}px; width: ${box.width}px; height: ${box.height}px`;
  // One that is in the moment already stays there, or the words would jump about.
  return (!(showing && tip.matches(".inside")) && placeBeside(thing)) || placeInMoment();
}

/** @param {Element} thing */
function placeBeside(thing) {
  if (tip.parentElement !== root) root.append(tip);
  tip.className = "";
  const sizes = WIDTHS_REM.map((rem) => {
    tip.style.cssText = `max-width: ${rem}rem`;
    return { rem, width: tip.offsetWidth, height: tip.offsetHeight };
  });
  const room = findRoom(thing, sizes);
  if (!room) return false;
  tip.className = room.points;
  tip.style.cssText = `max-width: ${room.size.rem}rem; left: ${room.left}px; top: ${room.top}px; --tail: ${room.tail}px`;
  return true;
}

/** On a full screen, the moment makes room, unless that would push its words onto another page. */
function placeInMoment() {
  const [words] = paged;
  if (byId("beat").hidden || (words.count > 1 && !showing)) return false;
  if (tip.parentElement !== byId("moment")) byId("beat").after(tip);
  tip.className = "inside";
  tip.style.cssText = "";
  words.fit();
  if (words.count === 1) return true;
  hide();
  words.fit();
  return false;
}

function soon() {
  clearTimeout(search);
  if (showing) moving ??= nextPaint().then(update);
  else search = setTimeout(update, STILL_MS);
}

onDraw(soon);
addEventListener("resize", soon);
// After the tap has been shown, so that nothing moves under the finger.
addEventListener("click", () => showing && performance.now() > showing.since + GLANCE_MS && nextPaint().then(finish));

// The table's screen: takes in each message from the server, and has the zones drawn from it.

import { all, byId, holdPressed, nextPaint, on, shieldLastTap, tapped, word } from "../site.js";
import "./bar.js";
import { resendNotes } from "./chat.js";
import { connect } from "./connection.js";
import "./dock.js";
import * as drafts from "./drafts.js";
import { withBubbles } from "./extras.js";
import { html } from "./kit.js";
import { told } from "./moment.js";
import * as moves from "./moves.js";
import "./players.js";
import { announce, say } from "./requests.js";
import { closeSheet, fetchSheet, refreshSheet, showSheet } from "./sheets.js";
import * as show from "./show.js";
import { prepareSound } from "./sound.js";
import { afterDraw, here, isTelevision, later, page, redraw, root } from "./state.js";

/** @import { Message, State } from "./types.js" */

const MOST_NOTES = 100;
const URGENT_SECONDS = 60;

const first = page.heard;
let hasStarted = false;
/** Whose hand to ask for, on a shared device. */
let uncovered = page.state.me.uncovered;

/** @param {Message} message */
function receive(message) {
  if (message.error) return trouble(message);
  const before = page.state;
  const state = { ...before, ...message.parts };
  // Sitting down, or losing a seat, changes the browser's cookies, which only a page can set.
  const newRole = state.me.known && !state.me.held.length !== !before.me.held.length;
  if (message.version !== first.version || newRole) return reload();
  // A poll brings all of the state each time, and the same state must stay the same object.
  if (JSON.stringify(state) !== JSON.stringify(before)) page.state = state;
  const { seq, decision } = page.heard;
  page.heard = { ...message, parts: undefined, secrets: undefined };
  page.skew = message.now * 1000 - Date.now();
  page.reactions = message.reactions ?? page.reactions;
  page.signals = message.signals ?? page.signals;
  page.notes = [...(message.afresh ? [] : page.notes), ...(message.notes ?? [])].slice(-MOST_NOTES);

  const moved = message.accepted && moves.pending;
  const passedOn = state.me.uncovered !== before.me.uncovered;
  if (moved) moves.accepted();
  // Off your turn, what you have picked up to read stays open while the others play.
  const justLooking = !(before.bar.mine || state.bar.mine || state.interlude);
  if (moved || passedOn || (message.decision !== decision && !justLooking)) page.picked = "";
  if (moved || passedOn || message.restored) shieldLastTap();
  if (message.seq !== seq) byId("advice").textContent = "";
  if (passedOn) discardPrivate();
  if (state.me.sharer !== before.me.sharer) later.closeWriter?.();
  if (message.restored) moves.refused(word("restored"));
  if (!state.me.known && !isTelevision) say(word("no_cookies"));
  tell(message, passedOn ? { ...before, dock: state.dock, offers: [], table: state.table } : before, seq);
  if (message.seq !== seq || message.afresh) refreshSheet();
  redraw();
}

/** @param {Message} message @param {State} before @param {number} had the `seq` that the page was at */
function tell({ beats = [], notes = [], secrets, afresh, restored }, before, had) {
  const { bar, setup, interlude } = page.state;
  const urgent = bar.mine && bar.deadline !== null && bar.deadline - page.heard.now < URGENT_SECONDS;
  if (before.setup.status === "lobby" && setup.status !== "lobby") show.replace(show.beats.filter((beat) => beat.words));
  if (afresh) byId("announcer").replaceChildren(); // it may hold what has just been hidden
  // The last move of a game with hidden hands comes afresh, with the secrets out, and is still to be acted.
  const news = restored ? [] : beats.filter((beat) => beat.seq > had);
  if (afresh) show.replace(beats.filter((beat) => !news.includes(beat)));
  show.add(news, before, urgent || Boolean(interlude) || news.some((beat) => beat.own));
  if (page.picked && !byId("instead").hidden) show.skip();
  // A note may have been hidden, if the message is afresh.
  if (notes.length) withBubbles((it) => (afresh ? it.dropBubbles(() => true) : notes.filter(({ hidden }) => !hidden).forEach(it.showBubble)));

  const said = [...news.flatMap(({ outcome, words = [] }) => [outcome, ...words.map(([, text]) => text)])];
  if (!afresh) said.push(...notes.map(({ name, text }) => `${name}: ${text}`));
  if (said.length) announce(said.join(" "));
  if (secrets) showSheet(() => html`<h2 id="private">${word("private")}</h2>${secrets.map((beat) => html`<div class="told">${told(beat)}</div>`)}`);
}

/** What was shown or said to one player must not be there for the next. */
function discardPrivate() {
  uncovered = page.state.me.uncovered;
  show.forgetStates();
  later.closeWriter?.();
  closeSheet();
  say();
  byId("announcer").replaceChildren();
}

/** @param {Message} refusal */
function trouble({ error, message = "" }) {
  if (error === "locked") return reload();
  if (error !== "no_such_table") return moves.refused(message, error);
  // The page stays, since it may hold the only copy of someone's words.
  connection.stop();
  show.skip();
  page.deleted = true;
  page.state = { ...page.state, offers: [], door: "", interlude: null };
  root.classList.add("deleted");
  moves.refused(word("deleted"));
}

function reload() {
  connection.stop();
  location.reload();
}

afterDraw(() => {
  root.dataset.seq = `${page.heard.seq}`;
  root.classList.toggle("playing", show.isPlaying());
  byId("alert-problem").hidden = !page.state.me.alert_problem;
  byId("alert-problem").firstChild?.replaceWith(`${page.state.me.alert_problem} `);
  drafts.restore();
  keepFocus();
});

/** @type {Element | null} */
let lastFocused = null;

// A control that has been used often goes, and the keyboard would have to start again from the top.
function keepFocus() {
  const lost = lastFocused && !lastFocused.isConnected && document.activeElement === document.body;
  if (lost) byId(page.state.panel ? "board" : "dock").focus({ preventScroll: true });
  lastFocused = document.activeElement;
}

addEventListener("focusin", () => (lastFocused = document.activeElement));

on("click", "[data-uncover]", (button, event) => {
  tapped(event);
  uncovered = Number(button.dataset.uncover);
  connection.reopen();
  holdPressed();
});

on("click", "#problem, #advice", () => say());
on("click", "#alert-problem button, [data-alerts]", showAlerts);

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  show.skip();
  redraw();
  if (page.state.me.held.length && !moves.pending) drafts.backUp();
});

document.addEventListener("posted", () => {
  connection.refresh();
  refreshSheet();
});

/** @param {string | undefined} address of the game's drawing, which a lobby does not wait for */
async function start(address) {
  const board = address && show.loadBoard(address);
  if (page.state.setup.status !== "lobby") await board;
  // Neither may outlast the cover, since they can hold a hand.
  for (const element of all("#first-message, body > noscript")) element.remove();
  drafts.adopt();
  receive({ ...first, parts: page.state });
  first.parts = undefined;
  byId("announcer").replaceChildren();
  root.classList.remove("loading");
  nextPaint().then(prepareSound);
  later.resume?.();
  // An alert's link may be opened in a browser that has no seat.
  if (location.hash === "#returning" && !page.state.me.held.length) showWayBackIn();
  await board; // the next message may start the game
  hasStarted = true;
}

function showWayBackIn() {
  if (!byId("returning")) showSheet(() => page.state.door);
  byId("returning")?.setAttribute("open", "");
  byId("returning")?.scrollIntoView({ block: "center" });
}

async function showAlerts() {
  await fetchSheet("menu");
  byId("my-seat")?.setAttribute("open", "");
  byId("alerts")?.scrollIntoView({ block: "center" });
}

// A reload must neither uncover a hand nor post a form again.
history.replaceState(null, "", isTelevision ? null : here + location.hash);
const started = start(root.dataset.board);

const connection = connect({
  address(route) {
    const { seq, chats, edition } = page.heard;
    const query = `seq=${seq}&chats=${chats}&edition=${edition}&as=${uncovered ?? ""}&version=${first.version}`;
    return `${here}/${route}?${query}`;
  },
  onMessage: (message) => void (hasStarted ? receive(message) : started.then(() => receive(message))),
  onReach(up) {
    byId("offline").hidden = up || page.deleted;
    root.toggleAttribute("data-live", up);
    if (!up) return;
    moves.deliver();
    resendNotes();
  },
});
moves.sendBy(connection);

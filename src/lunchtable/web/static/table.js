// A table's page: sends moves, and merges in what the server says has changed.

import { caughtUp, tell } from "./attention.js";
import { connect } from "./connection.js";
import * as drafts from "./drafts.js";
import * as forms from "./forms.js";
import { merge, parse } from "./merge.js";
import { all, decorate, entropy } from "./site.js";

const MOST_LINES = 100;

const byId = (id) => document.getElementById(id);
const table = byId("table");
const board = byId("board");
let state = JSON.parse(table.dataset.state);
let pending = null; // a move that the server has not yet answered
let wasDown = false;
let wantsFocus = false;

const connection = connect({
  address() {
    const { seq, chats, edition, uncovered } = state;
    const query = new URLSearchParams({ seq, chats, edition, as: uncovered ?? "" });
    return `${location.origin.replace("http", "ws")}${table.dataset.here}/live?${query}`;
  },
  onOpen() {
    if (pending) connection.send(JSON.stringify(pending.sent)); // a repeat changes nothing
  },
  onMessage(message) {
    if (!message.error) return show(message);
    settle();
    if (message.error !== "no_such_table") return forms.say(message.message);
    // The page stays, since it may hold the only copy of someone's words.
    connection.stop();
    forms.say("This table has been deleted. Copy anything that you want to keep.");
  },
  onDown() {
    wasDown = true;
    byId("offline").hidden = false;
    delete table.dataset.live;
  },
});

function sendMove(form) {
  if (pending || !forms.confirmed(form)) return;
  const data = new FormData(form);
  const answers = Object.fromEntries([...data].filter(([name]) => !name.startsWith("_")));
  const { _move, _with = "{}" } = Object.fromEntries(data);
  const move = { ...answers, ...JSON.parse(_move), ...JSON.parse(_with) };
  const sent = { seen: state.seq, move, seat: Number(data.get("_seat")), entropy: entropy() };
  pending = { sent, form, sharer: state.sharer };
  table.classList.add("sending");
  forms.say();
  if (!connection.send(JSON.stringify(sent)) && wasDown) postMove(pending);
}

// For a network that lets no socket through.
async function postMove(move) {
  const answer = await forms.postMove(move.form, move.sent);
  if (!answer || pending !== move) return;
  if (!answer.problem) forget(move);
  settle();
  if (answer.problem) forms.say(answer.problem);
  else location.reload();
}

function forget({ sent, sharer }) {
  drafts.belongTo(sharer);
  drafts.forget(sent.move);
  drafts.forget(forms.suggested); // the narrator's unused words are no loss
}

function settle() {
  pending = null;
  table.classList.remove("sending");
}

function show(message) {
  if (message.seated !== state.seated && message.seq !== state.seq) return location.reload();
  const moved = Boolean(message.accepted && pending);
  const hadFocus = [board, byId("status")].some((part) => part.contains(document.activeElement));
  const returnCaret = drafts.holdCaret();
  const newSeat = message.sharer !== state.sharer;
  const newStage = message.status !== state.status;
  if (moved) {
    forget(pending);
    settle();
    caughtUp();
    for (const form of all("form", board)) form.reset();
  }
  if (message.seq !== state.seq) byId("advice").textContent = "";

  for (const [name, html] of Object.entries(message.regions ?? {})) {
    merge(byId(name), parse(html), name === "board" && (moved || newSeat));
  }
  const news = [...addLines("log", message, state.seq), ...addLines("chat", message, state.chats)];
  state = message;
  table.dataset.seq = state.seq;
  table.dataset.live = "";
  table.classList.toggle("hosting", state.host);
  byId("offline").hidden = true;

  refresh();
  if (!moved && !newSeat) returnCaret();
  tell(news, !moved && (wasDown || document.hidden));
  wasDown = false;
  if (wantsFocus || (hadFocus && document.activeElement === document.body)) {
    const nextDie = moved && board.querySelector(".real-dice [name=face]");
    (nextDie || board).focus({ preventScroll: true });
  }
  wantsFocus = false;
  if (moved || newSeat || newStage) showTop();
}

// What a move did is shown at the top, which on a phone may be far above its button.
function showTop() {
  const top = table.offsetTop;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (scrollY > top) scrollTo({ top, behavior: still ? "instant" : "smooth" });
}

// Returns the lines that the page has not had before, oldest first.
function addLines(stream, message, had) {
  const list = byId(stream);
  const items = [...parse(message[stream] ?? "").children];
  if (message.afresh) list.replaceChildren();
  list.prepend(...items);
  [...list.children].slice(MOST_LINES).forEach((old) => old.remove());
  return items.filter((item) => item.id.split("-")[1] > had).reverse();
}

// The turn bar offers a way to the moves while none of them is on the screen.
const inSight = new Set();
const lookout = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
  table.classList.toggle("out-of-sight", !inSight.size);
});
const controls = () =>
  all(".offer :is(button, textarea, select, input), details:has(.offer) > summary", board).filter(
    (control) => control.offsetParent && !control.closest("details:not([open]) > :not(summary)"),
  );

function refresh() {
  drafts.belongTo(state.sharer);
  drafts.restore();
  decorate();
  forms.refreshPreviews();
  lookout.disconnect();
  inSight.clear();
  for (const control of controls()) lookout.observe(control);
}

table.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches(".offer, [data-quiet]")) return;
  event.preventDefault();
  if (button?.name === "_surprise") forms.surprise(form, button);
  else if (form.matches(".offer")) sendMove(form);
  else forms.postQuietly(form, button, state.seq);
});

table.addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".offer") || target.dataset.draft) return;
  forms.unconfirm(target.form);
  forms.preview(target.form);
});

table.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-instant]")) target.form.requestSubmit();
});

table.addEventListener("toggle", forms.refreshPreviews, true);

table.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (event.target.matches("#problem, #advice")) forms.say();
  if (link?.matches(".jump")) {
    event.preventDefault();
    controls()[0]?.focus();
  } else if (link?.dataset.uncover && !wasDown) {
    event.preventDefault();
    state.uncovered = link.dataset.uncover;
    wantsFocus = true;
    connection.reopen();
  }
});

// A reload must neither uncover a hand nor post a form again.
history.replaceState(null, "", table.dataset.here);
drafts.belongTo(state.sharer);
drafts.adopt();
refresh();

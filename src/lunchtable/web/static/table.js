// A table's page: sends moves, and merges in what the server says has changed.

import { setClock, tell } from "./attention.js";
import { connect } from "./connection.js";
import * as drafts from "./drafts.js";
import * as forms from "./forms.js";
import { merge, parse } from "./merge.js";
import { pace } from "./pacing.js";
import { all, decorate, entropy, shieldLastTap, tapped } from "./site.js";
import { keep, recall } from "./storage.js";

const MOST_LINES = 100;
const INTERLUDE_MS = 3000;

const byId = (id) => document.getElementById(id);
const table = byId("table");
const board = byId("board");
let state = JSON.parse(table.dataset.state);
const pendingKey = `move ${table.dataset.here}`;
let pending = recall(pendingKey); // a move that the server has not yet answered
let wasDown = false;
let wantsFocus = false;
let latest = state; // the last message heard, which may not be on show yet
let passing; // the timer that lets a timed moment go by
let waited = false;

const pacing = pace({
  show,
  onChange(behind) {
    table.classList.toggle("behind", behind);
    byId("skip").hidden = !behind;
  },
});

const connection = connect({
  address() {
    const { seq, chats, edition, uncovered } = latest;
    const query = new URLSearchParams({ seq, chats, edition, as: uncovered ?? "" });
    if (table.matches(".screen")) query.set("screen", "");
    return `${location.origin.replace("http", "ws")}${table.dataset.here}/live?${query}`;
  },
  onOpen() {
    if (pending) connection.send(JSON.stringify(pending.sent)); // a repeat changes nothing
    forms.resendNotes();
  },
  onMessage(message) {
    if (!message.error) {
      setClock(message.now);
      return pacing.add((latest = message));
    }
    settle();
    if (message.error !== "no_such_table") return forms.say(message.message);
    // The page stays, since it may hold the only copy of someone's words.
    connection.stop();
    pacing.forget();
    table.classList.add("deleted");
    byId("status").innerHTML = '<div class="status"><p id="turn">This table is gone</p></div>';
    tell([]);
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
  pending = { sent, written: drafts.onBoard(), sharer: state.sharer };
  keep(pendingKey, pending);
  table.classList.add("sending");
  forms.say();
  if (!connection.send(JSON.stringify(sent)) && wasDown) postMove(pending, form);
}

// For a network that lets no socket through.
async function postMove(move, form) {
  const answer = await forms.postMove(form, move.sent);
  if (!answer || pending !== move) return;
  if (!answer.problem) forget(move);
  settle();
  if (answer.problem) forms.say(answer.problem);
  else location.reload();
}

function forget({ written, sharer }) {
  drafts.belongTo(sharer);
  drafts.forget(written);
}

function settle() {
  keep(pendingKey, (pending = null));
  table.classList.remove("sending");
}

function show(message) {
  const newRole = message.seated !== state.seated || message.named !== state.named;
  if (newRole && message.seq !== state.seq) return location.reload();
  const moved = Boolean(message.accepted && pending);
  const hadFocus = [board, byId("status")].some((part) => part.contains(document.activeElement));
  const returnCaret = drafts.holdCaret();
  const keepPlace = holdPlace();
  const newSeat = message.sharer !== state.sharer;
  const newStage = message.status !== state.status;
  if (moved) {
    forget(pending);
    settle();
    for (const form of all("form", board)) form.reset();
  }
  if (message.seq !== state.seq) byId("advice").textContent = "";
  // What was said to one player must not be there for the next.
  if (message.uncovered !== state.uncovered) {
    forms.say();
    byId("announcer").replaceChildren();
  }
  if (moved || message.uncovered !== state.uncovered) shieldLastTap();

  for (const [name, html] of Object.entries(message.regions ?? {})) {
    merge(byId(name), parse(html), name === "board" && (moved || newSeat));
  }
  const news = [...addLines("log", message, state.seq), ...addLines("chat", message, state.chats)];
  byId("aim").hidden ||= (moved && "reading" in message) || message.status === "over";
  state = message;
  table.dataset.seq = state.seq;
  table.dataset.live = "";
  table.classList.toggle("hosting", state.host);
  byId("offline").hidden = true;

  refresh();
  if (!moved && !newSeat) {
    returnCaret();
    keepPlace();
  }
  tell(news);
  wasDown = false;
  if (wantsFocus || (hadFocus && document.activeElement === document.body)) {
    const nextDie = moved && board.querySelector(".real-dice [name=face]");
    (nextDie || board).focus({ preventScroll: true });
  }
  wantsFocus = false;
  if (moved || newSeat || newStage) showTop();
}

// The stage grows above the board, which must not slide away from someone who is using it.
function holdPlace() {
  const using = document.activeElement.matches("[data-draft]") || board.getBoundingClientRect().top < 0;
  const before = board.getBoundingClientRect().top;
  return () => using && scrollBy(0, board.getBoundingClientRect().top - before);
}

// A timed moment goes by after the same short beat on every page, unless its player asks to wait.
function passInTime() {
  const form = board.querySelector("#interlude form, #carry-on");
  if (form && !waited) passing ??= setTimeout(() => submit(board.querySelector("#interlude form, #carry-on")), INTERLUDE_MS);
  else {
    clearTimeout(passing);
    passing = undefined;
    waited &&= Boolean(form);
  }
  table.classList.toggle("passing", passing !== undefined);
}

function submit(form, button) {
  if (button?.name === "_surprise") forms.surprise(form, button);
  else if (form.matches(".offer")) sendMove(form);
  else if (form.matches("#say")) forms.sendNote(form.elements["chat-message"]);
  else forms.postQuietly(form, button, state.seq);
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
}, { rootMargin: "0px 0px -48px" });
const controls = () =>
  all(".offer :is(button, textarea, select, input), summary, [data-control]", board).filter(
    (control) =>
      control.offsetParent &&
      !control.closest("details:not([open]) > :not(summary)") &&
      (!control.matches("summary") || control.parentNode.querySelector(".offer")),
  );

function refresh() {
  drafts.belongTo(state.sharer, state.decision);
  drafts.restore();
  decorate();
  passInTime();
  forms.refreshPreviews();
  lookout.disconnect();
  inSight.clear();
  for (const control of controls()) lookout.observe(control);
}

table.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches(".offer, [data-quiet]")) return;
  event.preventDefault();
  submit(form, button);
});

table.addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".offer") || target.dataset.draft) return;
  forms.unconfirm(target.form);
  forms.preview(target.form);
  forms.followChoice(target.form);
});

table.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-instant]")) submit(target.form);
});

table.addEventListener("toggle", opened, true);

function opened({ target }) {
  forms.refreshPreviews();
  const form = target.open && target.querySelector(":scope > .offer");
  if (form) forms.followChoice(form);
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden && state.seated && !pending) drafts.backUp();
});

table.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (pacing.behind && !event.target.closest(".margin, .react")) {
    // What was tapped is out of date, so the tap only brings the page up to the present.
    if (!event.target.matches("[data-draft]")) event.preventDefault();
    tapped(event);
    return pacing.skip();
  }
  if (event.target.closest("[data-wait], #board")) {
    waited = passing !== undefined || waited;
    passInTime();
  }
  if (event.target.matches("#problem, #advice")) forms.say();
  if (link?.matches(".jump")) {
    event.preventDefault();
    controls()[0]?.focus();
  } else if (link?.dataset.uncover && !wasDown) {
    event.preventDefault();
    latest = { ...latest, uncovered: link.dataset.uncover };
    wantsFocus = true;
    connection.reopen();
  }
});

// A reload must neither uncover a hand nor post a form again.
if (!table.matches(".screen")) history.replaceState(null, "", table.dataset.here);
drafts.belongTo(state.sharer, state.decision);
drafts.adopt();
setClock(state.now);
refresh();

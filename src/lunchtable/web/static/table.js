// A table's page: merges in what the server says has changed, and hands out what the player does.

import { setClock, tell } from "./attention.js";
import { connect } from "./connection.js";
import * as drafts from "./drafts.js";
import * as forms from "./forms.js";
import * as interlude from "./interlude.js";
import { merge, parse } from "./merge.js";
import * as moves from "./moves.js";
import { pace } from "./pacing.js";
import { assemble } from "./pieces.js";
import { controls, holdPlace, showTop, watchControls } from "./sight.js";
import { all, decorate, shieldLastTap, tapped } from "./site.js";

const MOST_LINES = 100;
const RESTORED = "The server went back to a backup, so the latest moves and notes are lost.";

const byId = (id) => document.getElementById(id);
const table = byId("table");
const board = byId("board");
let state = JSON.parse(table.dataset.state);
let wasDown = false;
let wantsFocus = false;
let latest = state; // the last message heard, which may not be on show yet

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
    const query = new URLSearchParams({ seq, chats, edition, as: uncovered ?? "", pieces: "" });
    if (table.matches(".screen")) query.set("screen", "");
    return `${location.origin.replace("http", "ws")}${table.dataset.here}/live?${query}`;
  },
  onOpen() {
    if (moves.pending) sendPending(); // a repeat changes nothing
    forms.resendNotes();
  },
  onMessage(message) {
    if (!message.error) {
      setClock(message.now);
      latest = { ...message, regions: assemble(message.regions) };
      return pacing.add(latest);
    }
    if (message.error !== "no_such_table") return moves.refused(message.message, message.error);
    // The page stays, since it may hold the only copy of someone's words.
    connection.stop();
    pacing.forget();
    table.classList.add("deleted");
    byId("status").innerHTML = '<div class="status"><p id="turn">This table is gone</p></div>';
    tell([]);
    moves.refused("This table has been deleted. Copy anything that you want to keep.");
  },
  onDown() {
    wasDown = true;
    byId("offline").hidden = false;
    delete table.dataset.live;
  },
});

const sendPending = () => connection.send(JSON.stringify(moves.pending.sent));

function sendMove(form) {
  if (moves.begin(form, state) && !sendPending() && wasDown) moves.post(form);
}

function show(message) {
  const newRole = message.seated !== state.seated || message.named !== state.named;
  if (newRole && message.seq !== state.seq) return location.reload();
  const moved = Boolean(message.accepted && moves.pending);
  const hadFocus = [board, byId("status")].some((part) => part.contains(document.activeElement));
  const returnCaret = drafts.holdCaret();
  const keepPlace = holdPlace();
  const newSeat = message.sharer !== state.sharer;
  const newStage = message.status !== state.status;
  if (moved) {
    moves.accepted();
    for (const form of all("form", board)) form.reset();
  }
  if (message.seq !== state.seq) byId("advice").textContent = "";
  // What was said to one player must not be there for the next.
  if (message.uncovered !== state.uncovered) {
    forms.say();
    byId("announcer").replaceChildren();
  }
  if (message.restored) moves.refused(RESTORED);
  if (moved || message.restored || message.uncovered !== state.uncovered) shieldLastTap();

  for (const [name, html] of message.regions) {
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

function submit(form, button) {
  if (button?.name === "_surprise") forms.surprise(form, button);
  else if (form.matches(".offer")) sendMove(form);
  else if (form.matches("#say")) forms.sendNote(form.elements["chat-message"]);
  else forms.postQuietly(form, button, state.seq);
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

function refresh() {
  drafts.belongTo(state.sharer, state.decision);
  drafts.restore();
  decorate();
  interlude.passInTime(submit);
  forms.refreshPreviews();
  watchControls();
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
  if (document.hidden && state.seated && !moves.pending) drafts.backUp();
});

table.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (pacing.behind && !event.target.closest(".margin, .react")) {
    // What was tapped is out of date, so the tap only brings the page up to the present.
    if (!event.target.matches("[data-draft]")) event.preventDefault();
    tapped(event);
    return pacing.skip();
  }
  if (event.target.closest("[data-wait], #board")) interlude.wait();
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
if (!table.matches(".screen")) history.replaceState(null, "", table.dataset.here + location.hash);
drafts.belongTo(state.sharer, state.decision);
drafts.adopt();
setClock(state.now);
refresh();

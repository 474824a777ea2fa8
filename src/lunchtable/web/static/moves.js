// One move at a time is on its way. It is kept, through a reload too, until it is answered.

import * as drafts from "./drafts.js";
import * as forms from "./forms.js";
import { entropy } from "./site.js";
import { keep, recall } from "./storage.js";

const table = document.getElementById("table");
const key = `move ${table.dataset.here}`;
export let pending;

function awaitAnswer(move) {
  keep(key, (pending = move));
  table.classList.toggle("sending", Boolean(move));
}

// Returns whether the form has become the pending move.
export function begin(form, { seq, sharer }) {
  if (pending || !forms.confirmed(form)) return false;
  const data = new FormData(form);
  const answers = Object.fromEntries([...data].filter(([name]) => !name.startsWith("_")));
  const { _move, _seat, _with = "{}" } = Object.fromEntries(data);
  const move = { ...answers, ...JSON.parse(_move), ...JSON.parse(_with) };
  const sent = { seen: seq, move, seat: Number(_seat), entropy: entropy() };
  awaitAnswer({ sent, written: drafts.onBoard(), sharer, passes: forms.onlyPasses(form) });
  forms.say();
  return true;
}

export function accepted() {
  drafts.belongTo(pending.sharer);
  drafts.forget(pending.written);
  awaitAnswer(null);
}

export function refused(problem, cause) {
  if (!(cause === "stale" && pending?.passes)) forms.say(problem);
  awaitAnswer(null);
}

// For a network that lets no socket through.
export async function post(form) {
  const move = pending;
  const answer = await forms.postMove(form, move.sent);
  if (!answer || pending !== move) return;
  if (answer.problem) return refused(answer.problem);
  accepted();
  location.reload();
}

awaitAnswer(recall(key));

// Forms that are posted in the background: previews, "surprise me", chat and the table's controls.

import { announce } from "./attention.js";
import * as drafts from "./drafts.js";
import { merge, parse } from "./merge.js";
import { all, decorate, entropy } from "./site.js";
import { keep, recall } from "./storage.js";

const PATIENCE_MS = 12_000;
const TRIES = 3;

const { here } = document.getElementById("table").dataset;
const onTheirWay = new Set();
let queue = Promise.resolve();

export function say(problem = "", advice = "") {
  document.getElementById("problem").textContent = problem;
  document.getElementById("advice").textContent = advice;
  if (advice) announce(advice);
}

// Letting a timed moment go by has worked, even if someone else ended it first.
export const onlyPasses = (form) => Boolean(form.closest("#interlude, #cover"));

// Not `form.action`, which would be the field of that name.
const addressOf = (form) => form.getAttribute("action").split("?")[0];

async function post(address, body) {
  const headers = { Accept: "application/json" };
  const stop = new AbortController();
  if (![...body.values()].some((value) => value.size)) setTimeout(() => stop.abort(), PATIENCE_MS);
  const response = await fetch(address, {
    method: "POST",
    body,
    headers,
    signal: stop.signal,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer ?? {};
  const message = answer?.message ?? "The server cannot be reached. Try again in a moment.";
  throw Object.assign(new Error(message), { cause: answer?.error });
}

function dataOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.set(button.name, button.value);
  return data;
}

// One at a time, so that the last choice made is the last one saved. With its key, a request whose
// answer was lost can be sent again.
function postInTurn(address, data, key = entropy()) {
  const send = (tries) =>
    post(`${address}key=${key}`, data).catch(async (error) => {
      if (error.cause || tries === 1) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return send(tries - 1);
    });
  const answer = queue.then(() => send(TRIES));
  queue = answer.catch(() => {});
  return answer;
}

export async function postQuietly(form, button, seq) {
  const data = dataOf(form, button);
  const request = JSON.stringify([addressOf(form), ...data]);
  if (onTheirWay.has(request) && !form.matches("[data-instant]")) return;
  onTheirWay.add(request);
  for (const file of all("[type=file]", form)) file.value = "";
  try {
    const { advice } = await postInTurn(`${addressOf(form)}?seen=${seq}&`, data);
    say("", advice ?? form.dataset.done);
    if (form.querySelector("[required]")) form.reset();
  } catch (error) {
    if (!(error.cause === "stale" && onlyPasses(form))) say(error.message);
  }
  onTheirWay.delete(request);
}

// A note leaves its box at once, and waits here, through a reload too, until it is answered.
const outbox = () => recall(`notes ${here}`) ?? {};

export function sendNote(field) {
  const key = entropy();
  keep(`notes ${here}`, { ...outbox(), [key]: field.value });
  drafts.write(field, "");
  deliver(key);
}

export const resendNotes = () => Object.keys(outbox()).forEach(deliver);

async function deliver(key) {
  const text = outbox()[key];
  if (onTheirWay.has(key)) return;
  onTheirWay.add(key);
  const error = await postInTurn(
    `${here}/say?`,
    new URLSearchParams({ "chat-message": text }),
    key,
  ).then(
    () => null,
    (error) => error,
  );
  onTheirWay.delete(key);
  if (error && !error.cause) return say("Your note will be sent when the server can be reached.");
  const { [key]: _, ...others } = outbox();
  keep(`notes ${here}`, Object.keys(others).length ? others : null);
  if (!error) return;
  drafts.setAside(text);
  drafts.restore();
  say(error.message);
}

// Returns nothing if the server was not reached.
export async function postMove(form, { seen, entropy }) {
  try {
    return await post(
      `${addressOf(form)}?seen=${seen}`,
      dataOf(form, { name: "_entropy", value: entropy }),
    );
  } catch (error) {
    return error.cause && { problem: error.message };
  }
}

// The narrator's words, by field, and the choices that they were written for.
const suggested = () => recall(`suggested ${here}`) ?? { words: {} };
const choicesIn = (form) =>
  JSON.stringify([...new FormData(form)].filter(([name]) => !form.elements[name].dataset?.draft));

export async function surprise(form, button) {
  const data = dataOf(form, button);
  const before = suggested().words;
  for (const name of Object.keys(before)) if (data.get(name) === before[name]) data.set(name, "");
  const choices = choicesIn(form);
  try {
    const { words } = await post(addressOf(form), data);
    for (const [name, text] of Object.entries(words)) {
      const field = form.elements[name];
      if (field.value.trim() && field.value !== before[name]) drafts.setAside(field.value);
      drafts.write(field, text);
    }
    keep(`suggested ${here}`, { words: { ...before, ...words }, choices });
    say();
    announce(Object.values(words).join(" "));
    followChoice(form);
  } catch (error) {
    say(error.message);
  }
}

// A suggestion that nobody has touched tells of the choice that it was made for, and is made anew.
export function followChoice(form) {
  const { words, choices } = suggested();
  const field = all("[data-draft]", form).pop(); // the telling comes last, after any poem or name
  if (!field?.value || field.value !== words[field.name] || choices === choicesIn(form)) return;
  drafts.write(field, "");
  surprise(form, { name: "_surprise", value: field.name });
}

const asked = new WeakMap();

export async function preview(form) {
  const box = form.querySelector("[data-preview]");
  if (!box) return;
  const data = dataOf(form, { name: "_preview", value: "" });
  asked.set(box, data);
  const answer = await post(addressOf(form), data).catch(() => null);
  if (!answer?.preview || asked.get(box) !== data) return;
  merge(box, parse(answer.preview));
  decorate();
}

// The server previews a form as it first stands, if at all.
export function refreshPreviews() {
  for (const box of all("[data-preview]")) {
    const stale = asked.has(box) || !box.hasChildNodes();
    if (stale && !box.closest("details:not([open])")) preview(box.closest("form"));
  }
}

// A real die is entered, and then confirmed.
export function confirmed(form) {
  const { _confirmed, face } = form.elements;
  if (!_confirmed || _confirmed.value === face.value) return true;
  _confirmed.value = face.value;
  const question = `Yes, it shows ${face.selectedOptions?.[0].text ?? face.value}`;
  form.querySelector("button").textContent = question;
  announce(`Confirm: ${question}`);
  return false;
}

export function unconfirm(form) {
  if (!form.elements._confirmed) return;
  form.elements._confirmed.value = "";
  form.querySelector("button").textContent = "Enter";
}

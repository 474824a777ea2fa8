// Forms that are posted in the background, and what the page says about them.

import { all, byId, entropy, holdPressed, word } from "../site.js";
import { here, page, root } from "./state.js";

const PATIENCE_MS = 12_000;
const TRIES = 3;
const RETRY_MS = 1000;

/** The server's refusal. Its `cause` is the error's name; without one, the server was not reached. */
export class Failure extends Error {}

/** Shows a problem or a piece of advice above everything else; with neither, clears them. */
export function say(problem = "", advice = "") {
  byId("problem").textContent = problem;
  byId("advice").textContent = advice;
  (all("dialog[open]").pop() ?? byId("toast-home")).prepend(byId("toasts"));
  if (advice) announce(advice);
}

/** @param {string} text for a screen reader */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  for (const old of all("p", announcer).slice(0, -5)) old.remove();
}

/**
 * @param {string} address @param {FormData | URLSearchParams} body
 * @returns {Promise<any>} the answer's JSON
 */
export async function post(address, body) {
  const hasFile = [...body.values()].some((value) => value instanceof File && value.size);
  const signal = hasFile ? null : AbortSignal.timeout(PATIENCE_MS);
  const headers = { Accept: "application/json" };
  const response = await fetch(address, { method: "POST", body, headers, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer ?? {};
  throw new Failure(answer?.message ?? word("unreachable"), { cause: answer?.error });
}

/**
 * Tries again later, unless the page is offline: it sends again anyway when it is back.
 * @param {() => unknown} again
 */
export const retryWhileLive = (again, ms = RETRY_MS) => setTimeout(() => root.matches("[data-live]") && again(), ms);

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One at a time, so that the last choice made is the last one saved. With its key, a request whose
 * answer was lost can be sent again.
 * @param {string} address @param {FormData | URLSearchParams} body
 */
export function postInTurn(address, body, key = entropy()) {
  const query = `?seen=${page.heard.seq}&key=${key}`;
  /** @param {number} tries @returns {Promise<any>} */
  const send = (tries) =>
    post(address + query, body).catch(async (error) => {
      if (error.cause || tries === 1) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return send(tries - 1);
    });
  const answer = queue.then(() => send(TRIES));
  queue = answer.catch(() => {});
  return answer;
}

/** @type {Set<string>} */
const onTheirWay = new Set();

/**
 * Posts once, however often it is asked to meanwhile, and shows what the server answers.
 * @param {string} address @param {FormData | URLSearchParams} body
 * @param {{done?: string, again?: boolean, mayBeLate?: boolean}} [how]
 * @returns {Promise<boolean>} whether it worked
 */
export async function postQuietly(address, body, { done = "", again, mayBeLate } = {}) {
  const request = JSON.stringify([address, ...body]);
  if (onTheirWay.has(request) && !again) return false;
  onTheirWay.add(request);
  try {
    say("", (await holdPressed(postInTurn(address, body))).advice ?? done);
    document.dispatchEvent(new Event("posted"));
    return true;
  } catch (error) {
    if (error instanceof Failure && !(mayBeLate && error.cause === "stale")) say(error.message);
    return false;
  } finally {
    onTheirWay.delete(request);
  }
}

/**
 * One of the table's actions, in `forms/actions.py`.
 * @param {string} action @param {Record<string, unknown>} [fields] @param {{mayBeLate?: boolean}} [how]
 */
export const act = (action, fields = {}, how = {}) =>
  postQuietly(`${here}/${action}`, new URLSearchParams(Object.entries(fields).map(([k, v]) => [k, `${v}`])), how);

/** @param {HTMLFormElement} form @param {{name: string, value: string} | null} [button] */
export function dataOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.set(button.name, button.value);
  return data;
}

/** A form that the server drew. @param {HTMLFormElement} form @param {HTMLButtonElement | null} [button] */
export async function postForm(form, button) {
  // Not `form.action`, which would be the field of that name.
  const [address] = (form.getAttribute("action") ?? "").split("?");
  const data = dataOf(form, button);
  for (const file of /** @type {HTMLInputElement[]} */ (all("[type=file]", form))) file.value = "";
  const how = { done: form.dataset.done, again: form.matches("[data-instant]") };
  if ((await postQuietly(address, data, how)) && form.querySelector("[required]")) form.reset();
}

// The form of an offer, or of words that are owed, one step at a time, in the room that a phone's keyboard leaves.

import { merge } from "../../merge.js";
import { all, byId, liftShield, nextPaint, on, tapped, word } from "../../site.js";
import * as drafts from "../drafts.js";
import { control, prompt } from "./fields.js";
import { classes, html, icon } from "../kit.js";
import { sendForm } from "../moves.js";
import { act } from "../requests.js";
import { open } from "../sheets.js";
import { now, onDraw, page, redraw } from "../state.js";
import { followChoice, preview, surprise } from "../suggestions.js";

/** @import { Field, Form, Move, Offer, Owed } from "../types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("writer"));
const form = /** @type {HTMLFormElement} */ (byId("writing"));

/**
 * @typedef {object} Writing
 * @property {Offer & {form: Form}} offer as it last stood
 * @property {Move} values set by the button that opened the form
 * @property {number} step
 * @property {number} decision
 * @property {Owed} [owed] if the move has been made
 * @property {boolean} [spoken] whether its words are said aloud, in place of being typed
 * @property {"" | "changed" | "overtaken" | "turn_waits" | "ended_meanwhile"} news what the game has done meanwhile
 * @property {unknown} [preview]
 */
/** @type {Writing | undefined} */
let writing;

/** @param {Offer} offer @param {Move} values */
export function write(offer, values, step = 0, typing = false) {
  if (!offer.form) return;
  const isBegun = offer.fields?.some(({ name }) => drafts.drafts()[name]);
  const spoken = page.state.setup.one_room && !(offer.form.dealt || typing || isBegun);
  writing = { offer: { ...offer, form: offer.form }, values, step, decision: page.heard.decision, news: "", spoken };
  drafts.choose({ values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}`])) });
  merge(form, "");
  goTo(step);
  nextPaint().then(askForPreview);
  followChoice(form);
  if (offer.form.dealt && !all("[data-draft]", form).every(isFilled)) surprise(form, "", false);
}

/** @param {Owed} owed */
export function writeOwed(owed) {
  const offer = { label: owed.label, move: {}, fields: owed.fields, form: owed.form };
  writing = { offer, values: {}, step: 0, decision: page.heard.decision, news: "", owed };
  merge(form, "");
  goTo(0);
}

/** Opens the form that was open before a reload. */
export function resume() {
  const { move, values, step, spoken } = /** @type {any} */ (drafts.choices().writing ?? {});
  const offer = page.state.offers.find((each) => isSame(each.move, move));
  if (offer) write(offer, values, step, !spoken);
}

export function closeWriter() {
  if (writing) drafts.choose({ writing: null });
  writing = undefined;
  dialog.close();
  merge(form, "");
}

/** Opens the form at a step. @param {number} step */
function goTo(step) {
  if (!writing) return;
  writing.step = step;
  drafts.choose({ writing: { move: writing.offer.move, values: writing.values, step, spoken: writing.spoken } });
  merge(form, drawn(writing));
  open(dialog);
  liftShield();
  // A dealt answer is there to be read, so the keyboard waits until it is wanted.
  const field = writing.offer.form.dealt ? null : form.querySelector(".step:not([hidden]) [data-draft]");
  /** @type {HTMLElement | null} */ (field ?? byId("writer-title"))?.focus();
}

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {any} field */
const isFilled = (field) => Boolean(field.value.trim());

/** Aloud, the first text stands for them all. @param {{offer: Offer, spoken?: boolean}} writing */
function stepsOf({ offer: { form, fields = [] }, spoken }) {
  if (!spoken || !form) return form?.steps ?? [];
  const isWords = (/** @type {string} */ name) => fields.some((it) => it.name === name && (it.kind === "text" || it.later));
  const first = form.steps.find((step) => step.fields.every(isWords));
  const steps = form.steps.filter((step) => step === first || !step.fields.every(isWords));
  return steps.map((step) => (step === first ? { fields: step.fields } : step));
}

/** When someone else moves first, the words being written go on in whichever offer still wants them. */
function follow(/** @type {Writing} */ present) {
  if (present.owed) {
    const hasEnded = page.state.setup.status === "over" && present.decision !== page.heard.decision;
    present.news = page.state.bar.mine ? "turn_waits" : hasEnded ? "ended_meanwhile" : "";
    return;
  }
  const names = stepsOf(present)[present.step].fields;
  const wants = (/** @type {Offer} */ offer) =>
    stepsOf({ offer, spoken: present.spoken }).findIndex(({ fields }) => fields.includes(names[0]));
  const { offers } = page.state;
  const heir = offers.find(({ move }) => isSame(move, present.offer.move)) ?? offers.find((offer) => wants(offer) >= 0);
  if (heir?.form?.steps.length) {
    Object.assign(present, { offer: heir, step: Math.max(wants(heir), 0) });
    if (present.decision === page.heard.decision) return;
    Object.assign(present, { decision: page.heard.decision, news: "changed", values: {}, preview: undefined });
    queueMicrotask(askForPreview);
  } else if (all("[data-draft]", form).some(isFilled)) present.news = "overtaken";
  else closeWriter();
}

async function askForPreview() {
  const asker = writing;
  const answer = asker && page.board.stake && !asker.owed && (await preview(form));
  if (!asker || !answer) return;
  asker.preview = answer;
  redraw();
}

onDraw(() => {
  if (writing) follow(writing);
  if (writing) merge(form, drawn(writing));
});

/** @param {Writing} writing */
function drawn(writing) {
  const { offer, values, step, news, preview, owed, spoken } = writing;
  const steps = stepsOf(writing);
  const fields = Object.fromEntries((offer.fields ?? []).map((field) => [field.name, field]));
  const asked = steps.flatMap((each) => each.fields);
  const stake = news !== "overtaken" && !owed && page.board.stake?.({ ...now(page.state), preview, writing: offer.move });
  const ask = (/** @type {Field} */ field) =>
    spoken && field.kind === "text" ? prompt(field) : control(field, drafts.nameOf(field.name, owed));
  return html`<header>
      ${step > 0 && html`<button type="button" id="last-step" class="bare" data-go="${step - 1}" aria-label="${word("back")}">${icon("earlier")}</button>`}
      <h2 id="writer-title" tabindex="-1">${offer.form.title}</h2>
      ${steps.length > 2 && html`<span class="tag">${word("beat_count", { number: step + 1, count: steps.length })}</span>`}
      <button type="button" id="close-writer" class="bare" data-close aria-label="${word("close")}">${icon("close")}</button>
    </header>
    <div id="stake" class="stake">${stake}</div>
    <p id="writer-news" class="news">${news && word(news)}${
      news === "turn_waits" && html`<button type="button" id="take-turn" class="primary" data-close>${word("take_turn")}</button>`
    }</p>
    <div id="fields" class="fields">${steps.map(
      (each, n) => html`<div id="step-${each.fields[0]}" class="step" ${n !== step && "hidden"}>${each.fields.map((name) => fields[name] && ask(fields[name]))}</div>`,
    )}</div>
    <footer id="writer-buttons">${buttons(writing, fields)}</footer>
    <div id="closed" hidden>
      ${Object.entries(values).map(([name, value]) => !asked.includes(name) && html`<input type="hidden" name="${name}" value="${value}">`)}
      ${!owed && html`<input type="hidden" name="_move" value="${JSON.stringify(offer.move)}"><input type="hidden" name="_seat" value="${page.state.me.seat}">`}
    </div>`;
}

/** @param {Writing} writing @param {Record<string, Field>} fields */
function buttons(writing, fields) {
  const { offer, step, news, owed, spoken } = writing;
  const [steps, kept] = [stepsOf(writing), drafts.drafts()];
  const text = steps[step].fields.find((name) => fields[name]?.kind === "text");
  if (news === "overtaken") {
    return html`${text && html`<button type="button" data-copy="field-${text}">${word("copy")}</button>`}
      <button type="button" class="primary" data-close>${word("close")}</button>`;
  }
  const isBlank = (/** @type {Field} */ field) => field.kind === "text" && !kept[drafts.nameOf(field.name, owed)]?.trim();
  const isDue = (/** @type {Field} */ field) => (field.kind === "text" ? field.required && isBlank(field) : !field.later);
  const next = steps[step + 1];
  const mustGoOn = steps.slice(step + 1).some((each) => !each.button && each.fields.some((name) => fields[name] && isDue(fields[name])));
  const canSuggest = owed ? owed.suggestions.some((words) => words[text ?? ""]) : page.state.setup.narrator && !spoken;
  const canPutOff = offer.later === "optional" && text && fields[text].later && isBlank(fields[text]);
  return html`
    ${text && canSuggest && html`<button type="button" id="surprise" class="surprise" value="${text}">${word("surprise")}</button>`}
    ${text && spoken && html`<button type="button" id="type-it">${word("write_it")}</button>`}
    ${canPutOff && html`<button type="button" id="put-off">${word("write_later")}</button>`}
    ${next && html`<button type="button" id="next-step" class="${classes({ primary: mustGoOn })}" data-go="${step + 1}">${next.button ?? word("next")}</button>`}
    ${!mustGoOn && html`<button id="send" class="primary">${spoken ? word("said_it") : offer.form.send}</button>`}`;
}

/** The drafts are kept until the server has the words. @param {Owed} owed */
async function sendOwed(owed) {
  const { sharer } = page.state.me;
  const sent = drafts.drafts();
  if (!(await act("reword", { ...Object.fromEntries(new FormData(form)), _seq: owed.seq }))) return;
  // Whatever was changed on the way stays among the unsent words.
  for (const name of drafts.namesOf(owed)) if (drafts.drafts(sharer)[name] === sent[name]) drafts.save(name, "", sharer);
  document.dispatchEvent(new CustomEvent("written", { detail: owed.seq }));
  if (writing?.owed === owed) closeWriter();
}

/** The next of the narrator's suggestions, which were made with the move. @param {Owed} owed @param {string} name */
function suggestOwed(owed, name) {
  const [draft, texts] = [drafts.nameOf(name, owed), owed.suggestions.map((words) => words[name])];
  const typed = drafts.drafts()[draft] ?? "";
  if (typed.trim() && !texts.includes(typed)) drafts.setAside(typed);
  drafts.save(draft, texts[(texts.lastIndexOf(typed) + 1) % texts.length]);
  redraw();
}

/** Goes to the first field that is not right, and says why. @param {ParentNode} within */
function isValid(within) {
  const wrong = /** @type {HTMLInputElement | null} */ (within.querySelector(".step :invalid"));
  if (!wrong) return true;
  goTo(all(".step", form).findIndex((step) => step.contains(wrong)));
  return wrong.reportValidity();
}

on("click", "[data-go]", (button, event) => {
  const [step, isNext] = [Number(button.dataset.go), button.id === "next-step"];
  if (!writing || (isNext && !isValid(all(".step", form)[writing.step]))) return;
  goTo(step);
  if (isNext && byId("send")) tapped(event); // Send may now be under the finger
});

on("click", "#surprise", ({ value }) => (writing?.owed ? suggestOwed(writing.owed, value) : surprise(form, value)));
on("click", "#put-off", () => sendForm(form, true));

on("click", "#type-it", () => {
  if (!writing) return;
  const { fields } = stepsOf(writing)[writing.step];
  writing.spoken = false;
  goTo(writing.offer.form.steps.findIndex((step) => step.fields === fields));
});

on("input", "#writing :is(select, [type=number], [type=radio])", () => {
  askForPreview();
  if (!writing?.owed) followChoice(form);
});

// Enter in a one-line field goes on to the next step, if there is one.
on("keydown", "#writing [type=text]", (_, event) => {
  if (event.key !== "Enter" || event.isComposing || !byId("next-step")) return;
  event.preventDefault();
  byId("next-step").click();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (writing?.news === "overtaken" || !isValid(form)) return;
  if (writing?.owed) sendOwed(writing.owed);
  else sendForm(form);
});
dialog.addEventListener("close", () => dialog.open || closeWriter());
document.addEventListener("moved", () => writing?.owed || closeWriter());

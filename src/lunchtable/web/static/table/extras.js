// What a first visit can do without is fetched when it is wanted.

import { byId, holdPressed, nextPaint, on, word } from "../site.js";
import { keep, recall } from "../storage.js";
import { say } from "./requests.js";
import "./sheets.js"; // so that the menu is drawn before this looks for its button
import { here, onDraw, page, redraw, root } from "./state.js";

/** @import { Tip } from "./types.js" */

/** The frame's own tips, by the selector of what each explains. They come after a game's. */
export const FRAME_TIPS = {
  tip_hint: "#hint",
  tip_players: "#players .player:nth-child(2):not(.aim)",
  tip_steps: "#earlier[aria-disabled=false]",
  tip_react: "#steps .reactions",
};

/** The names of the tips that this browser has been shown. @returns {string[]} */
export const tipsSeen = () => recall("tips") ?? [];
/** @param {Tip} tip */
export const tipName = ({ key }) => `${root.dataset.game} ${key}`;

/** The tables at which the offer of alerts has been turned down. @returns {string[]} */
export const alertsDeclined = () => recall("alerts declined") ?? [];

export function isOfferDue() {
  const { setup, me } = page.state;
  return setup.slow && setup.status === "playing" && me.held.length > 0 && !alertsDeclined().includes(here);
}

/**
 * @template T
 * @param {string} styles @param {() => Promise<T>} script
 * @returns {() => Promise<T>} fetches them the first time that it is called
 */
function once(styles, script) {
  /** @type {Promise<T> | undefined} */
  let loading;
  const load = async () => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(styles, import.meta.url) });
    await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
    const module = await script();
    redraw();
    return module;
  };
  return () => (loading ??= load());
}

export const loadEnding = once("ending/finale.css", () => import("./ending/finale.js"));
const loadTips = once("tips/tips.css", () => import("./tips/tips.js"));
const loadAlerts = once("alerts/alerts.css", () => import("./alerts/alerts.js"));

// The game can be played, and its result read, if any of them fails to come.
onDraw(() => {
  const { finale, setup, me, tips } = page.state;
  if (finale) loadEnding().catch(() => {});
  if (recall("notify") || isOfferDue() || byId("notify")) loadAlerts().catch(() => {});
  if (setup.status !== "playing" || !me.held.length) return;
  const seen = tipsSeen();
  if ([...tips.map(tipName), ...Object.keys(FRAME_TIPS)].some((name) => !seen.includes(name))) loadTips().catch(() => {});
});

on("click", "#show-tips", () => keep("tips", null));

/** @typedef {typeof import("./extras/bubbles.js")} Bubbles */
/** @type {Bubbles | undefined} */
let bubbles;
const loadBubbles = async () => (bubbles = await import("./extras/bubbles.js"));

/** At once if they are here, so that a hidden note's bubble goes with it. @param {(bubbles: Bubbles) => void} use */
export function withBubbles(use) {
  if (bubbles) use(bubbles);
  else loadBubbles().then(use, () => {});
}

// Fetched at the first touch, in time for the first note.
addEventListener("pointerdown", () => withBubbles(() => {}), { once: true });

/** Scripts that draw themselves, each with when it is first wanted. @type {Set<[() => unknown, () => Promise<unknown>]>} */
const waiting = new Set([
  [() => page.state.bell.due || page.state.bell.rung, () => import("./extras/bell.js")],
  [() => page.state.setup.one_room || page.state.cue || page.state.owed.length, () => import("./extras/cue.js")],
  [() => page.state.panel || page.state.door || document.querySelector("#sheet[open]"), () => import("./extras/server-forms.js")],
  [() => document.querySelector("#side[open], #side:focus-within"), loadBubbles],
  [() => document.querySelector("#sheet[open] [data-share]"), () => import("./extras/share.js")],
  [() => page.state.setup.status === "over", () => import("./extras/next-game.js")],
  [() => document.activeElement?.closest("#writer, #side, #board form"), () => import("./extras/typing.js")],
]);

function fetchWhatIsWanted() {
  for (const each of waiting) {
    const [isWanted, load] = each;
    if (isWanted() && waiting.delete(each)) load().then(redraw, () => {});
  }
}

onDraw(fetchWhatIsWanted);
addEventListener("focusin", () => nextPaint().then(fetchWhatIsWanted));

on("click", "[data-share]", ({ dataset }) =>
  holdPressed(import("./extras/share.js").then(({ share }) => share(dataset.share), () => say(word("unreachable")))));

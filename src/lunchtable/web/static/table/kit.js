// What boards and the frame draw with. `docs/screens.md` has an example.

import { byId, word } from "../site.js";
import { here, page, root } from "./state.js";

/** @import { Player } from "./types.js" */

/** Markup that is safe to put in the page. */
export class Html {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }

  toString() {
    return this.source;
  }
}

/**
 * A template whose values are escaped. A list is joined, and `false`, null and undefined are left out.
 * @param {TemplateStringsArray} parts @param {...unknown} values
 */
export const html = (parts, ...values) =>
  new Html(parts.reduce((source, part, index) => source + escaped(values[index - 1]) + part));

/** @param {unknown} value @returns {string} */
function escaped(value) {
  if (value instanceof Html) return value.source;
  if (Array.isArray(value)) return value.map(escaped).join("");
  if (value === false || value === null || value === undefined) return "";
  return String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** The names whose values are true. @param {Record<string, unknown>} names */
export const classes = (names) => Object.keys(names).filter((name) => names[name]).join(" ");

/** The address of a file in the game's `static` folder, or of a photo in the table's deck. @param {string} path */
export const asset = (path) =>
  path.startsWith("photos/") ? `${here}/${path}${page.state.setup.photo_query}` : `${root.dataset.assets}${path}`;

const FACES = new URL("../faces/", import.meta.url).pathname;

/** @param {Player} player */
export const faceAddress = (player) => `${FACES}${player.face}.svg`;

/** A player's picture. CSS sets `--face` for how large it is. @param {Player} player */
export const face = (player) => html`<img class="face" src="${faceAddress(player)}" alt="">`;

/** One of the page's own icons. @param {string} name */
export const icon = (name) => html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}"/></svg>`;

/** For a board that draws its own dock. */
export const hintButton = () =>
  html`<button type="button" class="hint" id="hint" aria-label="${word("hint")}">${icon("hint")}</button>`;

/** Each kind of die as the server draws it, with no face. */
const blanks = /** @type {HTMLTemplateElement} */ (byId("dice")).content;

/**
 * A die, or with 2 sides a coin. Without a face it shows its size. CSS sets `--die` for how large it is.
 * @param {number} sides @param {number | null} [shows] @param {"" | "red" | "blue" | "green" | "yellow"} [tone]
 */
export function die(sides, shows, tone = "") {
  const blank = /** @type {Element} */ (blanks.querySelector(`.d${sides}`) ?? blanks.firstElementChild);
  const drawn = /** @type {Element} */ (blank.cloneNode(true));
  const text = /** @type {Element} */ (drawn.lastElementChild);
  const name = sides === 2 ? word("coin") : `d${sides}`;
  drawn.setAttribute("class", `die d${sides} ${tone}`);
  drawn.setAttribute("aria-label", shows ? word("die_showing", { die: name, face: faceName(sides, shows) }) : name);
  if (shows) text.removeAttribute("class");
  if (sides !== 2) text.textContent = `${shows || name}`;
  else if (shows) text.textContent = faceName(sides, shows)[0];
  return new Html(drawn.outerHTML);
}

/** @param {number} sides @param {number} shows */
export const faceName = (sides, shows) => (sides === 2 ? word(shows === 1 ? "heads" : "tails") : `${shows}`);

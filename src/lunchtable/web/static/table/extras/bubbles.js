// A chat note shows for a few seconds as a bubble on its writer's face.

import { merge } from "../../merge.js";
import { all, byId, nextPaint } from "../../site.js";
import { html } from "../kit.js";
import { play } from "../sound.js";

/** @typedef {{seat: number | null, name: string, text: string}} Said */

const MOST_BUBBLES = 3;
const [SHORTEST_MS, LONGEST_MS, MS_A_LETTER] = [3500, 8000, 60];
const MARGIN = 6;

/** Oldest first, and one a writer. @type {(Said & {key: number})[]} */
let bubbles = [];
let keys = 0;

/** @param {Said} said */
export function showBubble(said) {
  const earlier = bubbles.find(({ seat, name }) => seat === said.seat && name === said.name);
  if (earlier?.text === said.text || document.hidden) return; // one's own is there before its echo
  const bubble = { ...said, key: keys++ };
  bubbles = [...bubbles.filter((each) => each !== earlier), bubble].slice(-MOST_BUBBLES);
  const ms = Math.min(SHORTEST_MS + said.text.length * MS_A_LETTER, LONGEST_MS);
  setTimeout(() => dropBubbles((each) => each === bubble), ms);
  draw();
  nextPaint().then(() => play("pop"));
}

/** @param {(said: Said) => boolean} which */
export function dropBubbles(which) {
  bubbles = bubbles.filter((each) => !which(each));
  draw();
}

/** @param {number | null} seat */
const faceOf = (seat) => document.querySelector(`#player-${seat} .face`);

function draw() {
  const drawn = bubbles.map(
    ({ key, seat, name, text }) => html`<div id="bubble-${key}" class="note-bubble ${faceOf(seat) ? "" : "faceless"}">
      <p dir="auto">${!faceOf(seat) && html`<b><bdi>${name}</bdi></b> `}${text}</p></div>`,
  );
  merge(byId("bubbles"), html`${drawn}`);
  const [row, words] = ["players", "moment"].map((id) => byId(id).getBoundingClientRect());
  // On a wide screen the moment is right under the last faces, and its words must stay clear.
  const isUnder = words.width > 0 && words.top < row.bottom + 4 * MARGIN;
  const edge = (isUnder ? Math.min(words.left, row.right) : row.right) - MARGIN;
  /** @type {{left: number, right: number, bottom: number}[]} */
  const placed = [];
  all(".note-bubble").forEach((element, index) => {
    const face = faceOf(bubbles[index].seat)?.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const x = face ? face.left + face.width / 2 : edge;
    if (element.classList.toggle("beside", Boolean(face) && isUnder && x > edge - 3 * MARGIN)) {
      element.style.cssText = `left: ${(face?.left ?? 0) - width - 2 * MARGIN}px; top: ${Math.max(row.bottom - height, 0)}px`;
      return;
    }
    const left = Math.max(row.left + MARGIN, Math.min(x - width / 2, edge - width));
    const inTheWay = placed.filter((other) => other.left < left + width && left < other.right);
    const top = Math.max(row.bottom, ...inTheWay.map(({ bottom }) => bottom)) + MARGIN;
    const tail = `--tail: ${x - left}px; --reach: ${top - row.bottom + MARGIN / 2}px`;
    element.style.cssText = `left: ${left}px; top: ${top}px; z-index: ${-index}; ${tail}`;
    placed.push({ left, right: left + width, bottom: top + height });
  });
}

addEventListener("resize", draw);

// What is on the screen: where the page scrolls to, and whether a way to move can be seen.

import { all } from "./site.js";

const table = document.getElementById("table");
const board = document.getElementById("board");

// The stage grows above the board, which must not slide away from someone who is using it.
export function holdPlace() {
  const before = board.getBoundingClientRect().top;
  const using = document.activeElement.matches("[data-draft]") || before < 0;
  return () => using && scrollBy(0, board.getBoundingClientRect().top - before);
}

// What a move did is shown at the top, which on a phone may be far above its button.
export function showTop() {
  const top = table.offsetTop;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const chatting = document.activeElement.closest("#say"); // a timed moment passes by itself
  if (scrollY > top && !chatting) scrollTo({ top, behavior: still ? "instant" : "smooth" });
}

export const controls = () =>
  all(".offer :is(button, textarea, select, input), summary, [data-control]", board).filter(
    (control) =>
      control.offsetParent &&
      !control.closest("details:not([open]) > :not(summary)") &&
      (!control.matches("summary") || control.parentNode.querySelector(".offer")),
  );

// The turn bar offers a way to the moves while none is on the screen, or one merely peeps in.
const inSight = new Set();
const lookout = new IntersectionObserver(
  (changes) => {
    for (const change of changes) inSight[change.isIntersecting ? "add" : "delete"](change.target);
    table.classList.toggle("out-of-sight", !inSight.size);
  },
  { rootMargin: "0px 0px -48px" },
);

export function watchControls() {
  lookout.disconnect();
  inSight.clear();
  for (const control of controls()) lookout.observe(control);
}

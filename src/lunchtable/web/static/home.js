// Keeps "My tables" up to date while the home page is in view.

import { merge, parse } from "./merge.js";
import { decorate } from "./site.js";

const EVERY_MS = 5000;
const FIRST_MS = 1000; // the table that was just left may still be saying which notes were read

const list = document.getElementById("my-tables");
const title = document.title;
let timer;

async function refresh() {
  clearTimeout(timer);
  if (document.hidden) return;
  try {
    const answer = await fetch(new URL("../my-tables", import.meta.url));
    if (answer.ok) merge(list, parse(await answer.text()));
  } catch {} // offline: the next try may do better
  decorate();
  document.title = list.querySelector(".yours") ? `● ${title}` : title;
  clearTimeout(timer);
  if (list.children.length) timer = setTimeout(refresh, EVERY_MS);
}

document.addEventListener("visibilitychange", refresh);
timer = setTimeout(refresh, FIRST_MS);

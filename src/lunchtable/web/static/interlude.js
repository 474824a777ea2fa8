// A timed moment goes by after the same short beat on every page, unless its player asks to wait.

const INTERLUDE_MS = 3000;

const table = document.getElementById("table");
const passingForm = () => table.querySelector("#interlude form, #carry-on");
let timer;
let waited = false;

function stop() {
  clearTimeout(timer);
  timer = undefined;
  table.classList.remove("passing");
}

// Call whenever the board has changed.
export function passInTime(submit) {
  if (!passingForm()) waited = false;
  if (!passingForm() || waited) return stop();
  timer ??= setTimeout(() => submit(passingForm()), INTERLUDE_MS);
  table.classList.add("passing");
}

export function wait() {
  waited ||= timer !== undefined;
  stop();
}

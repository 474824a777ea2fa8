// News is shown one message at a time, each for as long as it takes to draw and to read.

const DRAWING_MS = 1400;
const MOST_BEFORE_AN_URGENT_ONE = 2;

const still = matchMedia("(prefers-reduced-motion: reduce)");

export function pace({ show, onChange }) {
  const queue = [];
  let shownAt = 0;
  let reading; // seconds that the message now on show asked for
  let timer;

  function holdMs() {
    // Someone who is writing, or not looking, is not reading.
    const busy = document.hidden || document.activeElement.matches("#board [data-draft]");
    const urgent = queue.findIndex((message) => message.urgent);
    const answer = queue.some((message) => message.accepted);
    if (reading === undefined || busy || answer || urgent > MOST_BEFORE_AN_URGENT_ONE) return 0;
    return Math.max(still.matches ? 0 : DRAWING_MS, urgent < 0 ? reading * 1000 : 0);
  }

  function advance(skipping) {
    clearTimeout(timer);
    while (queue.length) {
      // Notes and reactions move nothing on the board, so they need not wait for it.
      const left = queue[0].log ? shownAt + holdMs() - performance.now() : 0;
      if (left > 0 && !skipping) {
        timer = setTimeout(advance, left);
        break;
      }
      const message = queue.shift();
      show(message);
      if ("reading" in message) [reading, shownAt] = [message.reading, performance.now()];
    }
    onChange(queue.length > 0);
  }

  return {
    add(message) {
      queue.push(message);
      advance();
    },
    skip: () => advance(true),
    forget: () => queue.splice(0),
    get behind() {
      return queue.length > 0;
    },
  };
}

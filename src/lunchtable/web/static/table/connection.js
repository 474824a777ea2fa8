// A socket that notices when it has died, and comes back. While it cannot, the page polls.

/** @import { Message } from "./types.js" */

const PING_MS = 10_000;
const PATIENCE_MS = 5_000;
const LONGEST_WAIT_MS = 5_000;
const POLL_MS = 1_500;

/** @param {string} address */
const socketAt = (address) => new WebSocket(location.origin.replace("http", "ws") + address);

// This script runs as soon as it comes, so the first socket opens while the others are on their way.
const first = socketAt(document.querySelector("[data-first-socket]")?.getAttribute("data-first-socket") ?? "");
/** @type {MessageEvent[]} */
const heardEarly = [];
first.onmessage = (/** @type {MessageEvent} */ event) => void heardEarly.push(event);

/**
 * @param {object} using
 * @param {(route: string) => string} using.address the path and query for "live" or "news"
 * @param {(message: Message) => void} using.onMessage
 * @param {(up: boolean) => void} using.onReach told whether the server can be reached, and again for each new socket
 */
export function connect({ address, onMessage, onReach }) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {AbortController | undefined} */
  let polling;
  let [watchdog, retry, nextPoll, failures] = [0, 0, 0, 0];
  let [stopped, talking, reached] = [false, false, false];
  /** Whether a poll has brought news since the socket said where it was up to. */
  let overtaken = false;

  /** @param {boolean} up */
  function reach(up) {
    if (up !== reached || !up) onReach((reached = up));
  }

  function open() {
    drop();
    if (!stopped) listenTo(socketAt(address("live")));
  }

  /** @param {WebSocket} opened */
  function listenTo(opened) {
    overtaken = false;
    socket = opened;
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = 0;
      if (data === "pong") return;
      stopPolling();
      if (overtaken) return open();
      const message = JSON.parse(data);
      const isNew = !talking;
      if (!message.error) [failures, talking] = [0, true];
      onMessage(message);
      if (talking && isNew) onReach((reached = true));
    };
    expectAnswer();
  }

  function drop() {
    clearTimeout(retry);
    clearTimeout(watchdog);
    if (talking) reached = false; // whatever was sent may not have arrived
    [watchdog, talking] = [0, false];
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  function lost() {
    drop();
    if (!polling) poll();
    const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS);
    retry = setTimeout(open, wait * (0.5 + Math.random() / 2));
  }

  // A slow network gets longer each time.
  function expectAnswer() {
    watchdog ||= setTimeout(lost, PATIENCE_MS * Math.min(1 + failures, 4));
  }

  async function poll() {
    stopPolling();
    if (stopped) return;
    const mine = (polling = new AbortController());
    const asked = address("news");
    nextPoll = setTimeout(() => mine.abort(), 2 * PATIENCE_MS);
    const message = await fetch(asked, { headers: { Accept: "application/json" }, signal: mine.signal })
      .then((answer) => answer.json())
      .catch(() => null);
    if (polling !== mine) return;
    clearTimeout(nextPoll);
    nextPoll = setTimeout(poll, POLL_MS);
    if (message) onMessage(message);
    overtaken ||= asked !== address("news");
    reach(Boolean(message && !message.error));
  }

  function stopPolling() {
    clearTimeout(nextPoll);
    polling?.abort();
    polling = undefined;
  }

  /** @param {string} text @returns {boolean} whether there was a socket to take it */
  function send(text) {
    if (!talking) return false;
    socket?.send(text);
    expectAnswer();
    return true;
  }

  const check = () => (socket ? send("ping") : open());
  setInterval(() => send("ping"), PING_MS);
  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  listenTo(first);
  queueMicrotask(() => {
    for (const event of heardEarly.splice(0)) first.onmessage?.(event);
    if (socket === first && first.readyState === WebSocket.CLOSED) lost();
  });

  return {
    send,
    /** Asks for news now, if there is no socket to bring it. */
    refresh() {
      if (!talking) poll();
    },
    /** Starts again, since the address has changed. */
    reopen() {
      if (polling) poll();
      open();
    },
    stop() {
      stopped = true;
      stopPolling();
      drop();
    },
  };
}

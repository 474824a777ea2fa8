// A socket that notices when it has died, and comes back.

const PING_MS = 10_000;
const PATIENCE_MS = 5_000;
const LONGEST_WAIT_MS = 5_000;

export function connect({ address, onOpen, onMessage, onDown }) {
  let socket, watchdog, retry;
  let failures = 0;
  let stopped = false;

  function open() {
    drop();
    if (stopped) return;
    socket = new WebSocket(address());
    socket.binaryType = "arraybuffer";
    socket.onopen = onOpen;
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = null;
      if (data === "pong") return;
      const message = JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data));
      if (!message.error) failures = 0;
      onMessage(message);
    };
    expectAnswer();
  }

  function drop() {
    clearTimeout(retry);
    clearTimeout(watchdog);
    watchdog = null;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lost() {
    drop();
    onDown();
    const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS);
    retry = setTimeout(open, wait * (0.5 + Math.random() / 2));
  }

  // A slow network gets longer each time.
  function expectAnswer() {
    watchdog ??= setTimeout(lost, PATIENCE_MS * Math.min(1 + failures, 4));
  }

  function send(text) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(text);
    expectAnswer();
    return true;
  }

  function stop() {
    stopped = true;
    drop();
  }

  const check = () => (socket ? send("ping") : open());
  setInterval(() => send("ping"), PING_MS);
  addEventListener("online", check);
  addEventListener("offline", check);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  open();
  return { send, stop, reopen: open };
}

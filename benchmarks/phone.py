"""A cheap phone on a poor line, with a stopwatch, and a server for it to visit."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from tests.support.browser import Visitor
from tests.support.server import Server

LINE = {"offline": False, "latency": 300, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
SLOWDOWN = 4
LIVE = "#table[data-live]:not(.loading)"
"""Connected, and with the game's board drawn."""
BUSY = "button[aria-busy=true]"
"""A control that shows that it is waiting for the server."""

# Chromium's slow line holds up requests, but not what is sent on a socket.
_DELAY_SOCKETS = f"""const {{ send }} = WebSocket.prototype;
WebSocket.prototype.send = function (text) {{
  setTimeout(() => send.call(this, text), {LINE["latency"]});
}}"""

# Both give the time of day, so that one phone's tap can be compared with another's screen.
_NOTE_TOUCH = """for (const type of ["pointerup", "input"]) addEventListener(type, (event) => {
  window.touched ??= performance.timeOrigin + event.timeStamp;
}, true)"""
_PAINTED = """async (selector) => {
  do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
  await document.querySelector(selector).decode?.();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.timeOrigin + performance.now();
}"""
# By the start of the second frame, the first has been painted.
_NOTE_PRESS = """() => {
  window.pressed = undefined;
  addEventListener("pointerdown", async ({ timeStamp }) => {
    do await new Promise(requestAnimationFrame); while (!document.querySelector("[data-down]"));
    await new Promise(requestAnimationFrame);
    window.pressed = performance.now() - timeStamp;
  }, { once: true });
}"""


class Phone(Visitor):
    def __init__(self, chromium: Browser) -> None:
        how = {"device_scale_factor": 2, "has_touch": True, "reduced_motion": "no-preference"}
        super().__init__(chromium, width=360, **how)
        self.context.set_default_timeout(60_000)
        self.context.add_init_script(_NOTE_TOUCH)
        self.tools = self.context.new_cdp_session(self.page)
        self.tools.send("Network.enable")

    def slow_line(self) -> None:
        """For sockets, from the next page on."""
        self.tools.send("Network.emulateNetworkConditions", LINE)
        self.context.add_init_script(_DELAY_SOCKETS)

    def slow_processor(self) -> None:
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def visit(self, url: str, drawn: str = LIVE) -> float:
        """Milliseconds until the page has something that matches the selector."""
        self.page.goto(url, wait_until="commit")
        found = "selector => document.querySelector(selector) && performance.now()"
        return float(self.page.wait_for_function(found, arg=drawn).json_value())

    def watch_for(self, *selectors: str, after_touch: bool = True) -> None:
        """Starts to note when each is first painted. A picture must have loaded."""
        watch = f"""([selectors, afterTouch]) => {{
          window.touched = undefined;
          const begun = new Promise((begin) => {{
            if (!afterTouch) begin();
            for (const type of ["click", "input"]) addEventListener(type, begin, true);
          }});
          window.painted = begun.then(() => Promise.all(selectors.map({_PAINTED})));
        }}"""
        self.page.evaluate(watch, [selectors, after_touch])

    @property
    def touched(self) -> float:
        return float(self.page.evaluate("touched"))

    def painted(self, since: float) -> list[float]:
        self.page.wait_for_function("painted")
        return [at - since for at in self.page.evaluate("painted")]

    def time(self, touch: Callable[[], object], *selectors: str) -> list[float]:
        """Milliseconds from a finger's lifting, or a field's changing, until each is painted."""
        self.watch_for(*selectors)
        touch()
        return self.painted(self.touched)

    def time_tap(self, control: str | Locator, *selectors: str) -> list[float]:
        found = self.page.locator(control).first if isinstance(control, str) else control
        return self.time(found.tap, *selectors)

    def time_press(self, button: Locator) -> float:
        """Milliseconds from a finger's landing until the button is seen to go down."""
        self.page.evaluate(_NOTE_PRESS)
        with self.finger_on(button):
            return float(self.page.wait_for_function("() => window.pressed").json_value())


@contextmanager
def fresh_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "tables.db")) as server:
        yield server


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)

"""A person with a browser, who knows no game and plays what the page offers."""

from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

SEND = "button:not([name^=_], [type=button])"
"""The button that sends a form, as opposed to "Surprise me" or "Preview"."""
FORMS = ":is(#board, #plain-game) form.offer"
IN_SIGHT = "[data-zone] :is({}):visible:enabled"
OFFERS = IN_SIGHT.format("[data-offer], [data-uncover], #confirm-face, #carry-on")
OWED_FORM = "#writer[open]:not(:has([name=_move]))"
PICKS = IN_SIGHT.format("[data-pick]")
LAYOUT = Path(__file__).with_name("layout.js").read_text()
WAY_BACK = IN_SIGHT.format("#put-back")
IDLE_TAPS, MOST_TAPS = 10, 80
OFFERED = """async () => {
  const main = document.querySelector("[src$='main.js']").src;
  const { page } = await import(new URL("state.js", main));
  return page.state.offers.map(({ move }) => move.type);
}"""
WATCH = """() => {
  window.glimpsed = null;
  new MutationObserver(() => (window.glimpsed ||= %s))
    .observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
}"""
# A move's share in the dice is the same on every run. Ids of requests stay random.
SEEDED_ENTROPY = """{
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (numbers) => new Error().stack.includes("/moves.js")
    ? numbers.fill(innerWidth).fill(document.getElementById("table").dataset.seq, 1)
    : random(numbers);
}"""

PHONE, SIDEWAYS, TABLET, LAPTOP = SIZES = (360, 600), (667, 340), (768, 1024), (1280, 720)


def next_paint(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")


class Visitor:
    """A browser of its own: its cookies and storage are nobody else's."""

    def __init__(self, chromium, width=1280, theme="light", script=True, height=None, **context):
        self.script = script
        self.context = chromium.new_context(
            viewport={"width": width, "height": height or (600 if width < 600 else 800)},
            color_scheme=theme,
            java_script_enabled=script,
            **{"reduced_motion": "reduce", **context},
        )
        self.context.set_default_timeout(20_000)
        self.context.add_init_script(SEEDED_ENTROPY)
        self.page = self.context.new_page()
        self.rng = Random(0)
        self.zones = {}
        self.errors, self.hosts = [], set()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).netloc))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.context.close()

    def open(self, url):
        self.page.goto(url)
        if self.script and self.page.locator("#table").count():
            self.wait_until_live()
        return self.page

    def wait_until_live(self):
        self.page.wait_for_selector("#table[data-live]")
        self.page.wait_for_load_state("domcontentloaded")  # the scripts that come later

    def catch_up(self, seq=0):
        """Skips the beats, rather than reading them."""
        skipped = """seq => {
          if (table.matches(".playing")) beat.click();
          return table.dataset.seq >= seq && !table.matches(".playing");
        }"""
        self.page.wait_for_function(skipped, arg=seq)

    def hold_still(self):
        """Come up to the present, and keep a timed moment from passing by itself."""
        if self.script:
            self.catch_up()
            self.page.evaluate("document.getElementById('wait')?.click()")
            if self.page.locator("#sheet[open] #private").count():
                self.close_sheet()
            if self.page.locator(f"#table.sending, {OWED_FORM}").count():
                self._put_words_off()

    def _put_words_off(self):
        """Let the page make a move that needs no choice, and close the form for its words."""
        self.page.wait_for_selector("#table:not(.sending)")
        self.catch_up()
        if self.page.locator(OWED_FORM).count():
            self.close_sheet()

    @property
    def seq(self):
        return int(self.page.get_attribute("#table", "data-seq"))

    @property
    def offers(self):
        """Whatever leads to a move."""
        ways = [FORMS, OFFERS, "#bar.yours ~ " + PICKS, "#wait"] if self.script else [FORMS]
        return self.page.locator(", ".join(ways))

    @property
    def over(self):
        return self.page.locator("#moment.ending, #headline").count() > 0

    @property
    def writing(self):
        return self.page.locator("#writer[open]").count() > 0

    def open_menu(self, *folds):
        """With the boxes unfolded that have these titles."""
        self.page.click("#open-menu")
        self.page.wait_for_selector("#sheet #keepsakes")
        for title in folds:
            self.page.get_by_text(title).click()

    def close_sheet(self):
        self.page.keyboard.press("Escape")
        self.page.wait_for_function("() => !history.state")

    def chat_box(self):
        if self.page.is_visible("#open-chat") and not self.page.is_visible("#chat-message"):
            self.page.click("#open-chat")
        return self.page.locator("#chat-message")

    def unsent(self):
        """The words that the page is keeping, though nothing asks for them."""
        if not self.page.is_visible("#unsent"):
            return []
        self.page.click("#unsent")
        texts = [box.input_value() for box in self.page.locator("#sheet textarea").all()]
        self.close_sheet()
        return texts

    def tap(self, control):
        control.click()

    @contextmanager
    def finger_on(self, control):
        """In Chromium. The touch is called off at the end, and so is no tap."""
        send, box = self.context.new_cdp_session(self.page).send, control.bounding_box()
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
        yield
        send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    def reveal(self, element):
        """Open each `<details>` that it is folded into, from the outside in."""
        folded = element.locator("xpath=ancestor::details[not(@open)]/summary")
        while folded.count():
            self.tap(folded.first)

    def fill(self, form):
        for field in form.locator("[required]").all():
            self.reveal(field)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(index=1)
            elif field.get_attribute("type") == "radio":
                field.check()
            elif not field.input_value():
                field.fill(field.get_attribute("min") or f"words {self.rng.randrange(1000)}")

    def move(self, offer=None):
        """Make a move, by default any, and return once it has been answered.

        `offer` is a move's type, or the selector of a form that the server drew.
        """
        self.hold_still()
        if offer is None:
            self.offers.first.wait_for(state="attached")
            self.hold_still()
        if self.page.locator(FORMS).count():
            self._send_form(offer)
        else:
            self._tap_through() if offer is None else self._make(offer)
        if self.script:
            self.page.wait_for_selector("#table:not(.sending)")
        self.page.wait_for_load_state()

    def _send_form(self, offer):
        ids = self.page.locator(FORMS).evaluate_all("all => all.map(f => f.getAttribute('id'))")
        form = self.page.locator(offer or f"#{self.rng.choice(ids)}").first
        self.reveal(form)
        self.fill(form)
        self.tap(form.locator(SEND).last)

    def _make(self, kind):
        if not self.writing:
            self.choose(kind)
        if self.writing:
            self.write()

    def choose(self, kind):
        """Tap the first offer of that type, looking behind each thing that can be picked."""
        page = self.page
        self.hold_still()
        wanted = f"[data-offer='{page.evaluate(OFFERED).index(kind)}']"
        control = page.locator(IN_SIGHT.format(wanted))
        for _ in range(MOST_TAPS):
            if control.count():
                return self.tap(control.first)
            self.tap(page.locator(PICKS).nth(self.rng.randrange(page.locator(PICKS).count())))
        raise AssertionError(f"{kind} cannot be reached")

    def _tap_through(self):
        """Taps only what is in sight, until a move has gone."""
        page = self.page
        for taps in range(MOST_TAPS):
            if self.writing:
                return self.write()
            # By chance alone, a large hand can be browsed for ever.
            ways = [OFFERS, WAY_BACK] if taps > IDLE_TAPS else []
            ways.append(f"{OFFERS}, {PICKS}:not([aria-pressed=true])")
            controls = next(each for each in map(page.locator, ways) if each.count())
            control = controls.nth(self.rng.randrange(controls.count()))
            is_pick, uncovers = control.evaluate("c => [c.dataset.pick != null, c.dataset.uncover]")
            self.tap(control)
            if uncovers:
                page.wait_for_selector("#cover", state="detached")
                self.hold_still()
            elif not (is_pick or self.writing):
                return None
            self.on_step()
        raise AssertionError("no move could be reached")

    def on_step(self):
        """Called after each tap on the way to a move, for a subclass to look at the screen."""

    def write(self, **texts):
        """Go through the open form, typing what it requires and any `texts`, and send it."""
        page = self.page
        while True:
            step = page.locator("#writing .step:visible")
            for field in step.locator("[data-draft]").all():
                if (name := field.get_attribute("name")) in texts:
                    field.fill(texts.pop(name))
            self.fill(step)
            self.on_step()
            if page.locator("#send").count() and not (texts and page.locator("#next-step").count()):
                break
            self.tap(page.locator("#next-step"))
        self.tap(page.locator("#send"))
        page.wait_for_selector("#table:not(.sending)")

    def go_to_field(self, name):
        """In the form that is open, by way of the steps before it."""
        field = self.page.locator(f"#writing [name={name}]").first
        while not field.is_visible():
            self.fill(self.page.locator("#writing .step:visible"))
            self.tap(self.page.locator("#next-step"))
        return field

    def resize(self, width, height):
        """Returns once the page's scripts have heard of it."""
        self.page.set_viewport_size({"width": width, "height": height})
        next_paint(self.page)

    def watch_for(self, expression):
        """For what passes too soon to be polled for. Call the result for its first true value."""
        self.page.evaluate(WATCH % expression)
        return lambda: self.page.wait_for_function("() => window.glimpsed").json_value()

    def layout_faults(self):
        """A screen that scrolls, a zone that has moved, or anything cut off or too small to tap."""
        found = self.page.evaluate(LAYOUT)
        first = self.zones.setdefault(str(self.page.viewport_size), found["zones"])
        moved = [f"{name} has moved" for name in first if first[name] != found["zones"][name]]
        return found["faults"] + moved

    def faults(self):
        """All that is wrong with the page as it stands."""
        page, found = self.page, list(self.errors)
        spill = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        if spill > 0:
            found.append(f"scrolls sideways by {spill} px")
        found += [f"loads from {host}" for host in self.hosts - {"", urlsplit(page.url).netloc}]
        # axe-core would fetch the stylesheets again, which is of no use here.
        report = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        for violation in report.response["violations"]:
            found += [f"{violation['id']}: {node['html'][:160]}" for node in violation["nodes"]]
        return found

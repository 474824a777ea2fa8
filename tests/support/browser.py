"""A person with a browser, who knows no game and plays what the page offers."""

from random import Random
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

SEND = "button:not([name^=_], [type=button])"
"""The button that sends an offer, as opposed to "surprise me" or "preview"."""
TAP_IF_SHOWN = "s => { const it = document.querySelector(s); if (it?.offsetParent) it.click() }"


class Visitor:
    """A browser of its own: its cookies and storage are nobody else's."""

    def __init__(self, chromium, width=1280, theme="light", script=True, **context):
        self.script = script
        self.context = chromium.new_context(
            viewport={"width": width, "height": 740 if width < 600 else 800},
            color_scheme=theme,
            java_script_enabled=script,
            **{"reduced_motion": "reduce", **context},
        )
        self.context.set_default_timeout(20_000)
        self.page = self.context.new_page()
        self.rng = Random(0)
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

    def catch_up(self, seq):
        """Skips the beats, rather than reading them."""
        skipped = "seq => { skip.hidden || skip.click(); return table.dataset.seq >= seq }"
        self.page.wait_for_function(skipped, arg=seq)

    def hold_still(self):
        """Come up to the present, and keep a timed moment from passing by itself."""
        if self.script:
            for control in "#skip", "[data-wait]":
                self.page.evaluate(TAP_IF_SHOWN, control)

    @property
    def seq(self):
        return int(self.page.get_attribute("#table", "data-seq"))

    @property
    def offers(self):
        return self.page.locator("#board form.offer")

    @property
    def over(self):
        return self.page.locator("#headline").count() > 0

    def tap(self, control):
        control.click()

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
            elif not field.input_value():
                field.fill(field.get_attribute("min") or f"words {self.rng.randrange(1000)}")

    def move(self, offer=None):
        """Fill in and send an offer: by default, any. Returns once it has been answered."""
        self.hold_still()
        if offer is None:
            self.offers.first.wait_for(state="attached")
            self.hold_still()
            ids = self.offers.evaluate_all("forms => forms.map(form => form.getAttribute('id'))")
            offer = f"#{self.rng.choice(ids)}"
        form = self.page.locator(offer).first
        self.reveal(form)
        self.fill(form)
        self.tap(form.locator(SEND).last)
        self.page.wait_for_selector("#table:not(.sending)")
        self.page.wait_for_load_state()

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

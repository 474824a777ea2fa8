"""What the screen does before the server has answered, and before all of its scripts have come."""

import pytest
from playwright.sync_api import expect

from tests.support.network import Network
from tests.support.seeded import seeded

pytestmark = pytest.mark.slow

BUSY = "[aria-busy=true]"


class Held:
    """Requests that wait until they are let through."""

    def __init__(self, page, pattern):
        self.page, self.routes = page, []
        page.route(pattern, lambda route: self.routes.append(route))

    def wait(self):
        while not self.routes:
            self.page.wait_for_timeout(10)

    def let_through(self):
        self.wait()
        self.routes.pop().continue_()


def stays_down_until_answered(page, control, address):
    held = Held(page, address)
    page.click(control)
    held.wait()
    expect(page.locator(control + BUSY)).to_have_css("outline-style", "solid")
    held.let_through()
    expect(page.locator(BUSY)).to_have_count(0)
    page.unroute(address)


def test_a_control_stays_down_until_its_answer_comes(server, visit):
    [ada] = seeded(server, "calvinball", people=1, start=False)
    visitor = visit(ada.link, width=360)
    page = visitor.page
    stays_down_until_answered(page, "#choices [value=written]", "**/choose?*")
    stays_down_until_answered(page, "#start", "**/rules?*")
    visitor.choose("open")
    stays_down_until_answered(page, "#surprise", "**/move")
    visitor.write()
    visitor.catch_up()
    stays_down_until_answered(page, "#hint", "**/hint?*")
    page.click("#details")
    stays_down_until_answered(page, "#sheet [data-share]", "**/moment")


def test_send_stays_down_while_its_move_is_on_the_way(server, visit):
    [ada] = seeded(server, "calvinball", people=1)
    visitor = visit(width=360)
    page, network = visitor.page, Network(visitor.page)
    visitor.open(ada.link)
    visitor.choose("open")
    page.locator("#writing [data-draft]").first.fill("Off we go")
    network.upward = False
    page.click("#send")
    expect(page.locator("#send" + BUSY)).to_be_visible()


def test_a_table_is_live_before_its_forms_have_come_and_a_tap_waits_for_them(server, visit):
    [ada] = seeded(server, "calvinball", people=1)
    visitor = visit(width=360)
    page, held = visitor.page, Held(visitor.page, "**/later/writer.js")
    page.goto(ada.link, wait_until="commit")
    page.click("#table[data-live] #dock [data-offer]")
    expect(page.locator("[data-offer]" + BUSY)).to_be_visible()
    held.let_through()
    expect(page.locator("#writing [data-draft]").first).to_be_visible()
    assert visitor.errors == []


def test_a_button_is_down_for_as_long_as_a_finger_is_on_it(server, visit):
    ada, _ = server.table("calvinball", people=2)
    visitor = visit(ada.link, width=360, has_touch=True)
    button = visitor.page.locator("#open-menu")
    with visitor.finger_on(button):
        expect(button).to_have_css("opacity", "0.7")
    expect(button).to_have_css("opacity", "1")
    button.tap()
    expect(visitor.page.locator("#sheet")).to_be_visible()
    expect(button).to_have_css("opacity", "1")

"""The television, from its lobby to the next game."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_show import MODULE, SPY, at_rest, post
from tests.support.browser import next_paint
from tests.support.club import GAMES
from tests.support.seeded import arranged

pytestmark = pytest.mark.slow

OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(each => {
  const at = each.getBoundingClientRect();
  const zone = each.closest("[data-zone], #finale").getBoundingClientRect();
  return !at.width || at.left < zone.left - 1 || at.top < zone.top - 1
    || at.right > Math.min(zone.right, innerWidth) + 1
    || at.bottom > Math.min(zone.bottom, innerHeight) + 1;
}).map(each => each.outerHTML.slice(0, 80))"""
FIVE_METRES_PX = 32


@pytest.fixture
def television(server, visit):
    def switch_on(player):
        visitor = visit(width=1280, height=720)
        visitor.context.add_init_script(SPY)
        visitor.page.clock.install()
        visitor.open(f"{server.url}/t/{player.table}/screen")
        return visitor

    return switch_on


@pytest.mark.parametrize("game", GAMES)
def test_it_goes_from_the_lobby_to_the_awards_and_on_to_the_next_game(server, television, game):
    [ada] = server.table(game, start=False)
    visitor = television(ada)
    page = visitor.page
    assert page.locator(".way-in .qr").bounding_box()["height"] > 340
    expect(page.locator(".lessons img")).to_have_count(3)
    for _ in range(5):
        ada.request("POST", "/seats", {"bot": "default"})
    expect(page.locator("#players .face")).to_have_count(6)
    assert page.evaluate(OUT_OF_SIGHT, ".player, #television-lobby :is(h2, p, svg, img)") == []
    ada.request("POST", "/start").raise_for_status()
    page.wait_for_selector("[data-mode=screen]")
    assert page.evaluate(OUT_OF_SIGHT, ".player, .player :is(.face, .name)") == []
    ada.request("POST", "/close").raise_for_status()
    page.wait_for_selector("#finale .award")
    assert (
        page.evaluate(OUT_OF_SIGHT, "#finale :is(h2, .finale-face), #awards li:first-child") == []
    )
    assert visitor.errors == []
    rematch = ada.request("POST", "/rematch").json()["table"]
    page.wait_for_selector("#leaving")
    page.clock.run_for(5100)
    page.wait_for_url(f"**/t/{rematch}/screen")
    page.wait_for_selector(".way-in")


def test_fifty_players_are_in_view_and_long_words_turn_their_own_pages(server, television):
    def crowd(club):
        return club.sit("calvinball", 2, bots=48, options={"first_to": 9}, bot_seconds=30)

    ada, ben = arranged(server, crowd, 2)
    ada.move(ada.get(), {"type": "open"}).raise_for_status()
    visitor = television(ada)
    page = visitor.page
    at_rest(visitor, post(ben, "All work and no play. " * 25))
    assert page.locator("#players .player").count() == 50
    assert page.evaluate(OUT_OF_SIGHT, ".player, .player :is(.face, .name)") == []
    size = "words => parseFloat(getComputedStyle(words).fontSize)"
    assert (
        min(page.locator(f"#beat {p}").evaluate(size) for p in ("h2", ".prose")) >= FIVE_METRES_PX
    )
    expect(page.locator("#details")).to_contain_text("page 1 of")
    for _ in range(12):
        if "page 1 of" in page.inner_text("#details"):
            page.clock.run_for(1000)
    assert "page 2 of" in page.inner_text("#details")
    assert page.evaluate("beat.scrollLeft") == pytest.approx(
        page.evaluate("beat.clientWidth"), abs=1
    )


def test_one_room_leaves_its_sounds_to_the_television_once_that_sounds(server, visit, television):
    ada, ben = server.table("calvinball", people=2, talk="aloud")
    phone, screen = visit(width=360), television(ada).page
    phone.context.add_init_script(SPY)
    phone.open(ada.link).click("#turn")
    phone.page.evaluate(f"async () => window.sounds = await ({MODULE})('sound.js')")
    phone.page.wait_for_function("() => sounds.isAwake()")

    def hears(text):
        before = [page.evaluate("heard") for page in (phone.page, screen)]
        ben.request("POST", "/chat", {"text": text})
        for page in phone.page, screen:
            expect(page.locator(".note-bubble")).to_have_text(text)
            next_paint(page)  # a bubble's sound comes after it
        return [p.evaluate("heard") > n for p, n in zip((phone.page, screen), before, strict=True)]

    def wait_until_told(sounding):
        phone.page.evaluate(f"async () => window.state = await ({MODULE})('state.js')")
        phone.page.wait_for_function("is => state.page.signals.television === is", arg=sounding)

    assert hears("One") == [True, False]
    screen.click("#wake")
    wait_until_told(True)
    assert hears("Two") == [False, True]
    screen.click("#sound")
    wait_until_told(False)
    assert hears("Three") == [True, False]

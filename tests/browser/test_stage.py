"""The stage in a browser: its pace, timed moments, reactions and the television."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.seeded import arranged, seeded
from tests.tables.courtesy import in_courtesy


def on_a_stopped_clock(visit, link, **how):
    visitor = visit(width=360, **how)
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)
    visitor.open(link)
    return visitor


def post(player, words):
    state = player.get()
    kinds = {offer["move"]["type"] for offer in state["offers"]}
    move = {"type": "open" if "open" in kinds else "play", "narration": words}
    player.move(state, move).raise_for_status()


@pytest.fixture
def behind(server, visit):
    """A spectator's page, showing one post while the next waits its turn."""
    ada, ben = server.table("calvinball", people=2, bot_seconds=1)
    url = f"{server.url}/t/{ada.table}"
    page = on_a_stopped_clock(visit, url, reduced_motion="no-preference").page
    post(ada, "First, and long enough to take some seconds to read. " * 3)
    expect(page.locator("#stage")).to_contain_text("First")
    post(ben, "Second.")
    expect(page.locator("#skip")).to_be_visible()
    return page


def test_a_beat_stays_for_as_long_as_it_takes_to_read(behind):
    behind.clock.run_for(3000)
    expect(behind.locator("#stage")).not_to_contain_text("Second.")
    behind.clock.run_for(5000)
    expect(behind.locator("#stage")).to_contain_text("Second.")
    expect(behind.locator("#skip")).to_be_hidden()


@pytest.mark.parametrize("where", ["#stage", "#skip"])
def test_a_tap_skips_ahead(behind, where):
    behind.locator(where).click()
    expect(behind.locator("#stage")).to_contain_text("Second.")
    expect(behind.locator("#skip")).to_be_hidden()


@pytest.fixture
def ben(server):
    """Ben, in the moment before Ada's battle."""
    moment = partial(in_courtesy, holders=[1], options={"courtesy_seconds": 600})
    return arranged(server, moment, people=2)[1]


def test_a_timed_moment_passes_by_itself(visit, ben):
    page = on_a_stopped_clock(visit, ben.link).page
    page.clock.run_for(2000)
    expect(page.locator("#table.sending")).to_have_count(0)
    assert ben.seat in ben.get()["waiting"]
    page.clock.run_for(1500)
    expect(page.locator("#interlude")).to_have_count(0)
    assert ben.seat not in ben.get()["waiting"]


def test_waiting_holds_the_moment_until_the_player_carries_on(visit, ben):
    page = on_a_stopped_clock(visit, ben.link).page
    page.locator("#status").get_by_role("button", name="Wait").click()
    page.clock.run_for(5000)
    expect(page.locator("#table.sending")).to_have_count(0)
    assert ben.seat in ben.get()["waiting"]
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator("#interlude")).to_have_count(0)
    assert ben.seat not in ben.get()["waiting"]


def test_a_reaction_reaches_the_writer_and_the_result(server, visit):
    ada, ben = server.table("calvinball", people=2)
    post(ada, "A tiger walks into a scrimmage.")
    writer, reader = visit(ada.link).page, visit(ben.link, width=360).page
    funny = reader.locator("#stage").get_by_role("button", name="Funny")
    funny.click()
    expect(funny).to_have_attribute("aria-pressed", "true")
    expect(writer.locator("#stage .react button:visible")).to_have_text(["😂1"])
    ada.request("POST", "/close").raise_for_status()
    expect(reader.locator("#result")).to_contain_text("A tiger walks into a scrimmage.")


def test_the_television_follows_the_game_in_large_type(server, visit):
    ada, ben = server.table("calvinball", people=2)
    screen = visit(f"{server.url}/t/{ada.table}/screen", width=1920)
    screen.page.set_viewport_size({"width": 1920, "height": 1080})
    post(ada, "Let the game begin.")
    post(ben, "Olly olly oxen free.")
    words = screen.page.locator("#stage .words", has_text="Olly olly")
    for part in words, screen.page.locator("#standing"), screen.page.locator(".scan .qr"):
        expect(part).to_be_in_viewport(ratio=1)
    assert words.evaluate("words => parseFloat(getComputedStyle(words).fontSize)") >= 28
    assert screen.faults() == []


def test_the_television_shows_no_hand_even_in_a_seated_browser(server, visit):
    ada, _ = seeded(server, "nerds-unite")
    [dealt] = [line for line in ada.get("/events")["events"] if line["kind"] == "dealt"]
    visitor = visit(ada.link)
    assert all(card in visitor.page.text_content("main") for card in dealt["data"]["cards"])
    visitor.open(f"{server.url}/t/{ada.table}/screen")
    assert not any(card in visitor.page.text_content("html") for card in dealt["data"]["cards"])
    expect(visitor.offers).to_have_count(0)


def test_the_television_shows_no_draft_that_its_browser_holds(server, visit):
    ada, ben = server.table("calvinball", people=2)
    post(ben, "Let the game begin.")
    visitor = visit(ada.link)
    visitor.page.fill("[name=chat-message]", "Half a thought")
    visitor.open(f"{server.url}/t/{ada.table}/screen")
    expect(visitor.page.locator("#orphans")).to_be_hidden()
    visitor.open(ada.link)
    expect(visitor.page.locator("[name=chat-message]")).to_have_value("Half a thought")


def test_a_moment_that_someone_else_ends_first_is_no_error(server, visit):
    moment = partial(in_courtesy, holders=[0], options={"courtesy_seconds": 600})
    ada, ben = arranged(server, moment, people=2)
    visitor, held = visit(width=360), []

    def hold_back_moves(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda sent: held.append(partial(server_side.send, sent)))

    visitor.page.route_web_socket("**/live?*", hold_back_moves)
    visitor.open(ben.link)
    expect(visitor.page.locator("#table.sending")).to_have_count(1, timeout=10_000)
    state = ada.get()
    [unite] = [offer["move"] for offer in state["offers"] if offer["move"]["type"] == "unite"]
    ada.move(state, unite).raise_for_status()
    for send in held:
        send()
    expect(visitor.page.locator("#table.sending")).to_have_count(0)
    expect(visitor.page.locator("#problem")).to_be_empty()

"""A game goes on by itself, in whatever order requests fail and the socket comes back."""

from functools import partial
from random import Random

import pytest
from msgspec import convert
from playwright.sync_api import expect

from lunchtable.games.nerdball.rules.dice import Clash
from tests.browser.test_drafts import VERSE, begin_poem, poem_table, poems
from tests.support.network import Network
from tests.support.seeded import arranged, seeded
from tests.support.server import play_out
from tests.support.waiting import eventually
from tests.tables.courtesy import before_a_battle

SENDING = "#table.sending"


def polling(visit, player):
    """A visitor whose socket cannot get through, and their `Network`."""
    visitor = visit()
    network = Network(visitor.page)
    network.sockets = False
    visitor.open(player.link)
    return visitor, network


def hold_the_answer(page):
    """The next move reaches the server. Call the result to let its answer reach the page."""
    late = []
    page.route("**/move?*", lambda route: late.append((route, route.fetch())), times=1)

    def let_through():
        [(route, answer)] = late
        route.fulfill(response=answer)

    return let_through


def phase_of(state):
    return state["view"]["phase"]


def about_to_be_hit(state):
    phase = phase_of(state)
    return phase["type"] == "rerolling" and convert(phase["clash"], Clash).outcome == "hit"


def test_a_hit_is_played_on_when_the_socket_brings_it_before_the_moves_own_answer(server, visit):
    players = seeded(server, "nerdball")
    [seat] = play_out(players, Random(0), until=about_to_be_hit)["waiting"]
    visitor, network = polling(visit, players[seat])
    page, let_through = visitor.page, hold_the_answer(visitor.page)
    visitor.choose("stand")
    expect(page.locator("#beat")).to_contain_text("It hits a teammate")
    network.sockets = True
    eventually(lambda: page.title() and network.heard)  # its traffic moves only when it is used
    visitor.catch_up(players[seat].get()["seq"])
    let_through()
    eventually(lambda: page.title() and phase_of(players[seat].get())["type"] != "naming")
    expect(page.locator("#problem")).to_be_empty()


def test_a_countdown_that_ends_before_the_last_move_is_answered_still_passes(server, visit):
    battle = partial(before_a_battle, options={"courtesy_seconds": 600})
    [ada] = arranged(server, battle, people=1)
    visitor, _ = polling(visit, ada)
    page, let_through = visitor.page, hold_the_answer(visitor.page)
    visitor.choose("play")
    expect(page.locator("#wait")).to_be_visible()
    page.wait_for_timeout(3500)
    assert ada.get()["waiting"] == [0, 1, 2]
    let_through()
    eventually(lambda: page.title() and ada.get()["waiting"] == [1, 2])


@pytest.mark.parametrize("arrived", [False, True])
def test_a_move_that_fails_is_sent_again_though_the_news_never_stopped(server, visit, arrived):
    ada, *_ = poem_table(server)
    visitor, _ = polling(visit, ada)
    begin_poem(visitor)
    visitor.page.route("**/move?*", lambda it: (arrived and it.fetch(), it.abort()), times=1)
    visitor.page.click("#send")
    expect(visitor.page.locator(SENDING)).to_have_count(0)
    assert poems(ada) == [VERSE]
    assert visitor.unsent() == []


def test_a_move_that_hangs_goes_by_the_socket_as_soon_as_there_is_one(server, visit):
    ada, *_ = poem_table(server)
    visitor, network = polling(visit, ada)
    begin_poem(visitor)
    visitor.page.evaluate("AbortSignal.timeout = () => null")  # so that it hangs for good
    visitor.page.route("**/move?*", lambda route: None)
    visitor.page.click("#send")
    expect(visitor.page.locator(SENDING)).to_have_count(1)
    network.sockets = True
    visitor.page.wait_for_selector(SENDING, state="detached")
    assert poems(ada) == [VERSE]


def test_a_note_that_fails_is_sent_again_though_the_socket_never_closed(server, visit):
    [ada] = server.table("calvinball")
    visitor = visit(ada.link)
    page = visitor.page
    page.route("**/say?*", lambda route: route.abort())
    visitor.chat_box().fill("Still there?")
    page.keyboard.press("Enter")
    page.wait_for_selector("#problem:has-text('will be sent')")
    page.unroute("**/say?*")
    page.wait_for_selector("#chat li")
    expect(page.locator("#problem")).to_be_empty()
    assert [note["text"] for note in ada.get("/chat")["messages"]] == ["Still there?"]

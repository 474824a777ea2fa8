"""Whole games with a second of latency, every tap doubled, and some answers lost."""

import json
import time
from itertools import count

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from lunchtable.engine.registry import find_game
from tests.support.browser import Visitor
from tests.support.club import GAMES
from tests.support.network import SlowLine
from tests.support.server import Player
from tests.support.waiting import eventually


class Jittery(Visitor):
    def tap(self, control):
        """Twice on one spot, whatever lies there by the second time."""
        control.click(no_wait_after=True)  # which aims again if a late preview has moved it
        time.sleep(0.4)
        self.page.mouse.down()
        self.page.mouse.up()

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name, exact=True))


@pytest.fixture
def line(server):
    with SlowLine(server) as line:
        yield line


def brief(game):
    if game != "nerds-unite":
        return {"calvinball": {"first_to": 1}, "nerdball": {"dice": "relentless"}}[game]
    # Each card is there once, so that its name on a page gives it away.
    cards = to_builtins(find_game(game).read_options({}).deck)["cards"]
    of_kind = {kind: [c for c in cards if c["kind"] == kind] for kind in ("collectible", "monster")}
    few = of_kind["collectible"][:9] + of_kind["monster"][:3]
    return {"deck": {"cards": [card | {"copies": 1} for card in few]}, "courtesy_seconds": 600}


def seated(server, phone):
    [token] = [
        each["value"] for each in phone.context.cookies(phone.page.url) if each["name"] == "seat"
    ]
    table = phone.page.url.rpartition("/")[2]
    return Player(server, {"table": table, "seat": None, "token": token, "link": ""})


def set_a_table(server, line, visit, game):
    phone = visit(f"{line.url}/games/{game}/new", kind=Jittery, width=360)
    phone.page.get_by_label("my name is").fill("Ada")
    phone.press("Set a table")
    phone.wait_until_live()
    host = seated(server, phone)
    no_clock = {"turn_seconds": 0, "bot_seconds": 1}
    host.request("PUT", "/rules", {"options": brief(game), "settings": no_clock}).raise_for_status()
    phone.open(phone.page.url)
    return phone, host


def start(phone, host):
    expect(phone.page.locator("#players")).to_contain_text("Ben")
    phone.press("Start the game")
    eventually(lambda: host.get()["status"] == "playing")


def moves_made(host, countdowns):
    """Those that pages make unasked are left out. A countdown's pass has no events."""
    told = [move for move in host.get("/export")["moves"] if move["events"] or not countdowns]
    unasked = {"passed", "named", "signed"}
    return [move["seat"] for move in told if unasked.isdisjoint(e["kind"] for e in move["events"])]


def turns(host, line, countdowns):
    """Each seat in its turn. It has to make one move, and one in four goes unanswered."""

    def settled():
        state = host.get()
        phase = state["view"]["phase"]["type"] if state["game"] == "nerdball" else ""
        unasked = state["status"] == "playing" and phase in ("naming", "closing")
        return not (state["deadline"] or unasked) and state

    for turn in count():
        if (state := eventually(settled, 60))["status"] == "over":
            return
        before, seat = moves_made(host, countdowns), state["waiting"][0]
        line.lose_an_answer = turn % 4 == 0
        yield seat, state["seq"]
        assert moves_made(host, countdowns) == [*before, seat]


def unplayed_cards(host):
    """The names that nothing in the public log has given away."""
    public = host.server.http.get(f"{host.path}/export").json()
    told = json.dumps([move["events"] for move in public["moves"]], ensure_ascii=False)
    deck = brief(public["game"]).get("deck", {"cards": []})
    playing = public["status"] == "playing"
    return {card["name"] for card in deck["cards"] if playing and card["name"] not in told}


def cards_shown(phone, host):
    text = phone.page.content()
    return {name for name in unplayed_cards(host) if name in text}


def check_the_record(host, line, lunchtable):
    export = host.get("/export")
    assert [seat["name"] for seat in export["seats"]] == ["Ada", "Ben"]
    assert line.lost > 0
    assert lunchtable("verify", "-", "--json", stdin=json.dumps(export)).json["ok"]


@pytest.mark.parametrize("game", GAMES)
def test_on_two_phones(server, line, visit, game, lunchtable):
    def tables():
        return len(lunchtable("db", "list", "--db", server.db, "--json").json["tables"])

    before = tables()
    ada, host = set_a_table(server, line, visit, game)
    assert tables() == before + 1
    ben = visit(ada.page.url, kind=Jittery, width=360)
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Sit down")
    ben.page.wait_for_selector("#table[data-live] #player-1")
    start(ada, host)

    for phone, note in (ada, "Good luck"), (ben, "You too"):
        phone.catch_up(host.get()["seq"])
        phone.chat_box().fill(note)
        line.lose_an_answer = True
        phone.press("Send")
        expect(phone.page.locator("#chat")).to_contain_text(note)
        phone.close_sheet()

    seen = set(), set()
    for seat, seq in turns(host, line, countdowns=True):
        for phone, cards in zip((ada, ben), seen, strict=True):
            phone.catch_up(seq)
            cards |= cards_shown(phone, host)
        (ada, ben)[seat].move()

    assert not seen[0] & seen[1]
    assert all(seen) == (game == "nerds-unite")
    assert [note["text"] for note in host.get("/chat")["messages"]] == ["Good luck", "You too"]
    check_the_record(host, line, lunchtable)


def test_on_one_shared_phone(server, line, visit, lunchtable):
    phone, host = set_a_table(server, line, visit, "nerds-unite")
    phone.page.get_by_text("Someone on this device").click()
    phone.page.get_by_label("Their name").fill("Ben")
    phone.press("Seat them")
    phone.close_sheet()
    start(phone, host)

    holder, seen = None, (set(), set())
    for seat, seq in turns(host, line, countdowns=False):
        phone.catch_up(seq)
        if seat != holder:
            assert cards_shown(phone, host) == set()
            expect(phone.page.locator("#cover")).to_be_visible()
        if phone.page.locator("#cover").count():
            phone.tap(phone.page.locator(f"#cover [data-uncover='{seat}']"))
            expect(phone.page.locator("#cover")).to_have_count(0)
        holder = seat
        seen[seat].update(cards_shown(phone, host))
        phone.move()

    assert all(seen)
    assert not seen[0] & seen[1]
    check_the_record(host, line, lunchtable)


def test_a_bot_is_added_once(server, line, visit):
    [ada] = server.table("nerdball", start=False)
    phone = visit(ada.link.replace(server.url, line.url), kind=Jittery)
    line.lose_an_answer = True
    with phone.page.expect_response("**/add-bot*"):
        phone.press("Add a bot")
    assert (line.lost, len(ada.get()["seats"])) == (1, 2)

"""The board in a real browser, with decks so plain that the hand is known."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.server import Server

pytestmark = pytest.mark.slow

COMIC = {"name": "Comic", "kind": "collectible"}
GOOSE = {"name": "Goose", "kind": "monster", "monster": "bully", "hp": 10}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("board") / "db") as running:
        yield running


def mover(server, cards, people, ready):
    """A new table's players, from whoever is to move, once the deal suits the test."""
    options = {"deck": {"cards": cards}, "courtesy_seconds": 600}
    for _ in range(50):
        players = server.table("nerds-unite", people=people, options=options)
        turn = players[0].get()["view"]["turn"]
        if ready([card["name"] for card in players[turn].get()["view"]["hand"]]):
            return players[turn:] + players[:turn]
    raise AssertionError("no deal suited the test")


@pytest.mark.parametrize("script", [True, False])
def test_a_card_and_then_its_target_are_chosen_by_keyboard(server, chromium, script):
    cards = [{"name": "<i>Moths</i>", "kind": "phobia", "copies": 40}, COMIC]
    me, rival, _ = mover(server, cards, 3, lambda hand: "Comic" not in hand)
    name = me.get()["seats"][rival.seat]["name"]
    with Visitor(chromium, width=360, script=script) as visitor:
        page = visitor.open(me.link)
        page.locator("#hand summary").press("Enter")
        page.get_by_role("button", name=f"Play <i>Moths</i> on {name}").press("Enter")
        page.wait_for_selector(f"#nerd-{rival.seat} .chip.phobia")
    assert [len(place["phobias"]) for place in me.get()["view"]["players"]][rival.seat] == 1


def test_a_battle_is_fought_from_the_hand_with_its_odds_hp_and_dice(server, chromium):
    boost = {"name": "Notes", "kind": "battle action", "effect": "add 5 to your roll", "copies": 20}
    cards = [GOOSE | {"copies": 20}, boost]
    me, rival = mover(server, cards, 2, lambda hand: len(set(hand)) == 2)
    with Visitor(chromium, width=360, theme="dark") as visitor:
        page = visitor.open(me.link)
        assert "Wait for a battle" in page.inner_text("#held-1")
        page.click("#held-0 summary")
        page.get_by_role("button", name="Battle Goose").click()
        page.wait_for_selector("#battle")
        for player in (rival, me):
            player.move(player.get(), {"type": "pass"})  # the page may have passed by itself

        # One d20 beats 10 HP with 11 to 20, and with 6 to 20 once 5 is added.
        page.get_by_role("button", name="Roll with Notes · 75%").wait_for()
        assert "50% to win" in page.inner_text("#battle")
        assert "10 / 10 HP" in page.inner_text("#battle")
        assert visitor.faults() == []
        page.click("#held-1 summary")
        page.click("#held-1 button")
        page.wait_for_selector(".rolled .die")
    assert me.get()["view"]["last_roll"]["bonus"] == 5


def test_a_card_and_a_rivals_cards_are_picked_up_in_sight_and_put_down(server, chromium):
    cards = [{"name": f"Moth {n}", "kind": "phobia", "text": "It flaps."} for n in range(40)]
    me, *_ = mover(server, [*cards, COMIC], 6, lambda hand: "Comic" not in hand)
    with Visitor(chromium, width=360) as visitor:
        page = visitor.open(me.link)
        page.locator("#hand summary").last.click()
        expect(page.locator("[open] button")).to_have_count(6)
        for button in page.locator("[open] button").all():
            expect(button).to_be_in_viewport(ratio=1)
        assert visitor.faults() == []
        page.locator("[open] button").first.click()
        victim = page.locator(".nerd", has=page.locator(".chip.phobia"))
        victim.locator("summary").click()
        expect(victim.get_by_text("It flaps.")).to_be_in_viewport()
        page.mouse.click(180, 720)
        expect(victim.get_by_text("It flaps.")).to_be_hidden()


def test_a_huge_hand_makes_a_small_page_with_every_move_in_reach(server, chromium):
    cards = [{"name": f"Fear {n}", "kind": "phobia"} for n in range(900)]
    draw = {
        "name": "More",
        "kind": "action",
        "effect": "you draw 5 cards; " * 2 + "you draw 5 cards",
    }
    cards += [draw | {"copies": 400, "immediately": True}, COMIC]
    me, rival = mover(server, cards, 2, lambda hand: len(hand) > 100)
    hand = me.get()["view"]["hand"]
    last = [card for card in hand if card["kind"] == "phobia"][-1]
    with Visitor(chromium, width=360, script=False) as visitor:
        page = visitor.open(me.link)
        assert len(page.inner_html("#board")) < 100_000
        form = page.locator("form", has=page.get_by_role("option", name=last["name"], exact=True))
        form.locator("[name=_with]").select_option(label=last["name"])
        form.get_by_role("button", name="Do it").click()
        page.wait_for_selector(".chip.phobia")
    assert me.get()["view"]["players"][rival.seat]["phobias"] == [last]


def test_a_united_roll_is_offered_in_sight_and_drawn_within_the_time_that_a_move_is_held(
    server, chromium
):
    unite = {"name": "Unite", "kind": "battle action", "effect": "all nerds unite", "copies": 20}
    me, *_ = mover(server, [GOOSE | {"copies": 20}, unite], 6, lambda hand: len(set(hand)) == 2)
    with Visitor(chromium, width=360, reduced_motion="no-preference") as visitor:
        page = visitor.open(me.link)
        me.move(me.get(), {"type": "play", "card": 0}).raise_for_status()
        page.locator("[data-wait]:visible").first.click()
        expect(page.locator("#battle-moves button")).to_be_in_viewport(ratio=1)
        page.click("#battle-moves button")
        page.wait_for_selector(".rolled .die")
        ends = page.evaluate("""() => {
            const roll = document.querySelector(".rolled"), die = roll.querySelector(".tumble");
            for (let more = 0; more < 13; more++) die.after(die.cloneNode(true));
            const moving = roll.getAnimations({subtree: true});
            return moving.map(each => each.effect.getComputedTiming().endTime);
        }""")
    assert len(ends) >= 13
    assert max(ends) <= 1400


def test_the_end_shows_what_each_score_is_made_of(server, chromium):
    players = mover(server, [COMIC | {"copies": 7, "points": 2}], 2, bool)
    for player in [*players, players[0]]:
        player.move(player.get(), {"type": "play", "card": 0}).raise_for_status()
    with Visitor(chromium) as visitor:
        page = visitor.open(players[0].link)
        winner = " ".join(page.inner_text(".top-nerd .sums").split())
        assert winner == "2 collectibles 4 Points 4"
        assert visitor.faults() == []

"""Ordinary slips at a table lose no word and no choice, and repeat nothing."""

from random import Random

import pytest
from playwright.sync_api import expect

from lunchtable.games.calvinball.rules.dice import COROLLARY
from tests.browser.test_drafts import VERSE, begin_poem, poem_table, poems
from tests.support.network import Network, SlowLine
from tests.support.seeded import seeded
from tests.support.server import play_out
from tests.support.waiting import eventually


def test_notes_in_quick_succession_on_a_slow_line(server, visit):
    [ada] = server.table("calvinball")
    with SlowLine(server) as line:
        page = visit(ada.link.replace(server.url, line.url)).page
        page.get_by_label("Chat message").focus()
        page.keyboard.type("one\ntwo\nthr")
        expect(page.locator("#chat li")).to_have_count(2)
        expect(page.get_by_label("Chat message")).to_have_value("thr")
    assert [note["text"] for note in ada.get("/chat")["messages"]] == ["one", "two"]


def test_a_move_whose_answer_was_lost_does_not_come_back_after_a_reload(server, visit):
    ada, *_ = poem_table(server)
    visitor = visit()
    page, network = visitor.page, Network(visitor.page)
    visitor.open(ada.link)
    begin_poem(visitor)
    network.downward = False
    page.get_by_role("button", name="Recite a poem").click()
    eventually(lambda: page.title() and poems(ada))  # the page's traffic moves only when it is used
    page.goto("about:blank")
    network.downward = True
    visitor.open(ada.link)
    page.wait_for_selector("#table:not(.sending)")
    expect(page.locator("#orphans")).to_be_hidden()
    assert poems(ada) == [VERSE]


def test_a_veiled_flashback_is_not_in_the_next_one(server, visit):
    def next_flashback():
        def asked(state):
            return any(offer["move"]["type"] == "tell" for offer in state["offers"])

        visitor.catch_up(play_out([ada], Random(0), until=asked)["seq"])
        return visitor.page.locator("#offer-tell textarea")

    [ada] = seeded(server, "nerdball", people=1, bots=2)
    visitor = visit(ada.link)
    next_flashback().fill("Too painful to share.")
    visitor.move("#offer-veil")
    expect(visitor.page.locator("#orphans")).to_be_hidden()
    expect(next_flashback()).to_have_value("")


def test_a_paste_past_the_limit_is_counted_and_not_cut(server, visit):
    ada, *_ = poem_table(server)
    visitor = visit(ada.link)
    page, field = visitor.page, begin_poem(visitor)
    [recite] = [offer for offer in ada.get()["offers"] if offer["move"]["type"] == "recite"]
    [limit] = [each["max_length"] for each in recite["fields"] if each["name"] == "poem"]
    field.clear()
    page.keyboard.insert_text("x" * (limit + 7))
    expect(page.locator("#offer-recite .counter")).to_contain_text("7 too many")
    page.get_by_role("button", name="Recite a poem").click()
    expect(field).to_have_value("x" * (limit + 7))
    field.fill("x" * limit)
    visitor.move("#offer-recite")
    assert poems(ada) == ["x" * limit]


@pytest.fixture
def flagged(server):
    """Ada, with a Bag Flag to answer, and a corollary of Ben's that she may dock."""
    rolls = {"action": 1, "rule": COROLLARY, "distance": 9, "direction": 1, "possession": 1}
    while True:  # one roll in four is the flag
        ada, ben = server.table("calvinball", people=2, options={"start": {"rolls": rolls}})
        ben.move(
            ben.get(), {"type": "corollary", "corollary": "Tigers go first."}
        ).raise_for_status()
        if any(offer["move"]["type"] == "invent" for offer in ada.get()["offers"]):
            return ada


def test_a_dock_and_a_suggested_story_follow_a_change_of_mind(visit, flagged):
    visitor = visit(flagged.link)
    first, second = (visitor.page.locator(f"#offer-{kind}") for kind in ("play", "badminton"))
    visitor.reveal(first)
    first.locator("[name=dock]").fill("5")
    first.locator("[name=_surprise][value=narration]").click()
    expect(first.locator("[name=narration]")).not_to_have_value("")
    with visitor.page.expect_request(
        lambda request: "_surprise" in (request.post_data or "")
    ) as asked:
        visitor.reveal(second)
    assert "badminton" in asked.value.post_data
    story = asked.value.response().json()["words"]["narration"]
    expect(second.locator("[name=narration]")).to_have_value(story)
    visitor.move("#offer-badminton")
    made = flagged.get("/export")["moves"][-1]
    assert (made["move"]["type"], made["move"]["dock"]) == ("badminton", 5)
    assert made["events"][-1]["prose"] == {"Narration": story}


def test_an_invented_action_keeps_its_effects_through_a_reload(visit, flagged):
    visitor = visit(flagged.link)
    form = visitor.page.locator("#offer-invent")
    visitor.reveal(form)
    form.locator("[name=name]").fill("Moonwalk")
    [direction] = form.locator("[name=direction]").select_option(index=1)
    form.locator("[name=extra]").fill("15")
    visitor.open(visitor.page.url)
    expect(form.locator("[name=name]")).to_be_visible()
    expect(form.locator("[data-preview]")).to_contain_text("+ 15")
    visitor.move("#offer-invent")
    made = flagged.get("/export")["moves"][-1]["move"]
    assert (made["direction"], made["extra"]) == (direction, 15)


def test_a_hint_is_gone_when_the_phone_is_passed(server, visit):
    [ada] = seeded(server, "nerds-unite", people=1, start=False)
    ada.request("POST", "/seats", {"name": "Ben", "same_device": True})
    ada.request("POST", "/start")
    visitor = visit(ada.link, width=360)
    page, cover = visitor.page, visitor.page.locator("#cover")
    cover.get_by_role("link").first.click()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#advice")).not_to_be_empty()
    hint = page.text_content("#advice")
    expect(page.locator("#announcer")).to_contain_text(hint)
    while not cover.count():
        visitor.move()
    assert hint not in page.text_content("html")


def test_a_deleted_table_is_nobodys_turn(server, visit):
    ada, ben = server.table("calvinball", people=2)
    page = visit(ben.link).page
    expect(page.locator("#turn")).to_have_text("Your turn")
    ada.request("DELETE")
    expect(page.locator("#turn")).to_have_text("This table is gone")
    assert "Your turn" not in page.title()


def test_a_draft_outlives_the_browsers_storage(server, visit):
    ada, *_ = poem_table(server)
    visitor = visit(ada.link)
    page, field = visitor.page, begin_poem(visitor)
    with page.expect_response("**/draft"):
        page.evaluate("""() => {
          Object.defineProperty(document, "hidden", {value: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    visitor.open(f"{server.url}/about").evaluate("localStorage.clear()")
    visitor.open(ada.link)
    expect(field).to_have_value(VERSE)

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
    page.click("#send")
    eventually(lambda: page.title() and poems(ada))  # the page's traffic moves only when it is used
    page.goto("about:blank")
    network.downward = True
    visitor.open(ada.link)
    page.wait_for_selector("#table:not(.sending)")
    assert visitor.unsent() == []
    assert poems(ada) == [VERSE]


def test_a_veiled_flashback_is_kept_but_is_not_in_the_next_one(server, visit):
    def next_flashback():
        def asked(state):
            return any(offer["move"]["type"] == "tell" for offer in state["offers"])

        visitor.catch_up(play_out([ada], Random(0), until=asked)["seq"])
        visitor.choose("tell")
        return visitor.page.locator("#field-text")

    [ada] = seeded(server, "nerdball", people=1, bots=2)
    visitor = visit(ada.link)
    next_flashback().fill("Too painful to share.")
    visitor.close_sheet()
    visitor.move("veil")
    assert visitor.unsent() == ["Too painful to share."]
    expect(next_flashback()).to_have_value("")


def test_a_paste_past_the_limit_is_counted_and_not_cut(server, visit):
    ada, *_ = poem_table(server)
    visitor = visit(ada.link)
    page, field = visitor.page, begin_poem(visitor)
    [recite] = [offer for offer in ada.get()["offers"] if offer["move"]["type"] == "recite"]
    [limit] = [each["max_length"] for each in recite["fields"] if each["name"] == "poem"]
    field.clear()
    page.keyboard.insert_text("x" * (limit + 7))
    expect(page.locator("#writer .counter")).to_contain_text("7 too many")
    page.click("#send")
    expect(field).to_have_value("x" * (limit + 7))
    field.fill("x" * limit)
    visitor.move("recite")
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


def test_a_suggested_story_follows_a_change_of_mind(visit, flagged):
    visitor = visit(flagged.link)
    page, field = visitor.page, visitor.page.locator("#field-narration")
    visitor.choose("play")
    visitor.go_to_field("narration")
    page.get_by_role("button", name="Surprise me").click()
    expect(field).not_to_have_value("")
    visitor.close_sheet()
    with page.expect_request(lambda request: "_surprise" in (request.post_data or "")) as asked:
        visitor.choose("badminton")
    assert "badminton" in asked.value.post_data
    story = asked.value.response().json()["words"]["narration"]
    expect(field).to_have_value(story)
    visitor.write()
    made = flagged.get("/export")["moves"][-1]
    assert (made["move"]["type"], made["events"][-1]["prose"]) == (
        "badminton",
        {"Narration": story},
    )


def test_an_invented_action_keeps_its_effects_through_a_reload(visit, flagged):
    visitor = visit(flagged.link)
    page = visitor.page
    visitor.choose("invent")
    visitor.go_to_field("extra").fill("15")
    page.locator("[name=direction][value=reverse]").check()
    visitor.open(page.url)
    expect(page.locator("#field-extra")).to_be_visible()
    visitor.write()
    made = flagged.get("/export")["moves"][-1]["move"]
    assert (made["direction"], made["extra"]) == ("reverse", 15)


def tap_and_look(control):
    """Taps, and returns the id of what a second tap would meet."""
    control.page.evaluate("""() => {
      window.under = new Promise((resolve) => addEventListener("click", (tap) =>
        setTimeout(() => resolve(document.elementFromPoint(tap.clientX, tap.clientY).id))));
    }""")
    control.click()
    return control.page.evaluate("under")


def test_a_double_tap_does_not_reach_into_the_form_that_it_opens(server, visit):
    [ada] = server.table("nerdball")
    visitor = visit(ada.link, width=360)
    assert tap_and_look(visitor.offers.first) == "shield"
    assert visitor.writing


def test_a_double_tap_on_next_does_not_send_the_form(visit, flagged):
    visitor = visit(flagged.link, width=360)
    page, under = visitor.page, None
    visitor.choose("invent")
    while not page.locator("#send").count():
        visitor.fill(page.locator("#writing .step:visible"))
        page.wait_for_selector("#shield", state="detached")
        under = tap_and_look(page.locator("#next-step"))
    assert under == "shield"


def test_a_hint_is_gone_when_the_phone_is_passed(server, visit):
    [ada] = seeded(server, "nerds-unite", people=1, start=False)
    ada.request("POST", "/seats", {"name": "Ben", "same_device": True})
    ada.request("POST", "/start")
    visitor = visit(ada.link, width=360)
    page, cover = visitor.page, visitor.page.locator("#cover")
    cover.get_by_role("button").first.click()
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
    assert "Your turn" in page.title()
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
    visitor.choose("recite")
    expect(field).to_have_value(VERSE)

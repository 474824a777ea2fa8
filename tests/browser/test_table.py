"""What the page's script does at a table."""

import re

from playwright.sync_api import expect

from lunchtable.games.calvinball.rules.dice import BAG_FLAG
from tests.support.seeded import seeded

NOTIFICATIONS = """
window.shown = [];
window.Notification = class {
  static permission = "default";
  static async requestPermission() { return (this.permission = "granted"); }
  constructor(title) { shown.push(title); }
};
document.hasFocus = () => false;
"""


def test_a_double_click_makes_one_move(server, visit):
    [ada] = server.table("calvinball")
    visitor = visit(ada.link)
    before = visitor.seq
    visitor.page.get_by_role("button", name="Open the game").dblclick(delay=80)
    visitor.catch_up(before + 1)
    # The second click of a slow double click, landing on whatever has come next.
    next_button = visitor.page.locator("#offer-play button.primary")
    next_button.dispatch_event("click", {"detail": 2})
    visitor.page.wait_for_selector("#table:not(.sending)")
    assert ada.get()["seq"] == before + 1


def test_each_move_is_announced_once_in_one_lasting_region(server, visit):
    ada, ben = server.table("calvinball", people=2)
    visitor = visit(ada.link)
    page, region = visitor.page, visitor.page.query_selector("[aria-live]")
    visitor.move("#offer-open")
    ben.move(ben.get(), {"type": "play", "narration": "Olly olly"})
    visitor.catch_up(ben.get()["seq"])

    expect(page.locator("[aria-live], [role=status], [role=log]")).to_have_count(1)
    first, second = [line.text_content() for line in region.query_selector_all("p")]
    *_, opening, played = ada.get("/events")["events"]
    assert first == opening["text"]
    assert second == f"{played['text']} Narration Olly olly Your turn."


def test_the_title_and_a_notification_say_when_it_is_my_turn(server, visit):
    ada, ben = server.table("calvinball", people=2)
    visitor = visit()
    page = visitor.page
    page.add_init_script(NOTIFICATIONS)
    visitor.open(ada.link)
    expect(page).to_have_title(re.compile("Your turn"))
    visitor.move()
    expect(page).to_have_title("Calvinball Redux · lunchtable")
    ben.move(ben.get(), {"type": "play"})
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("shown") == []

    page.get_by_text("Your seat link and alerts").click()
    page.get_by_role("button", name="Notify me").click()
    visitor.move("#offer-play")
    ben.move(ben.get(), {"type": "play"})
    visitor.catch_up(ben.get()["seq"])
    assert page.evaluate("shown") == ["Your turn"]


def test_the_preview_follows_the_form(server, visit):
    rolls = {"action": 1, "rule": BAG_FLAG, "distance": 1, "direction": 1, "possession": 1}
    [ada] = server.table("calvinball", options={"start": {"rolls": rolls}})
    visitor = visit(ada.link)
    form = visitor.page.locator("#offer-invent")
    visitor.reveal(form)
    form.get_by_label("Then add Qs").fill("7")
    expect(form.locator("[data-preview]")).to_contain_text("+ 7")


def test_a_real_die_is_typed_and_confirmed(server, visit):
    [ada] = server.table("calvinball", real_dice=True)
    visitor = visit(ada.link, width=360)
    visitor.move()
    field = visitor.page.get_by_label("What it shows")
    expect(field).to_be_focused()
    for face in "35":
        field.fill(face)
        field.press("Enter")
    assert ada.get()["typing"]["faces"] == []
    assert visitor.faults() == []
    visitor.page.get_by_role("button", name="Yes, it shows 5").click()
    expect(visitor.page.get_by_text("Roll a d4")).to_be_visible()
    assert ada.get()["typing"]["faces"] == [5]


def test_passing_a_device_around(server, visit):
    [ada] = seeded(server, "nerds-unite", people=1, start=False)
    ada.request("POST", "/seats", {"name": "Ben", "same_device": True})
    ada.request("POST", "/start")
    visitor = visit(ada.link, width=360)
    page, cover = visitor.page, visitor.page.locator("#cover")
    assert visitor.faults() == []
    for _ in range(2):
        expect(visitor.offers).to_have_count(0)
        cover.get_by_role("link").first.click()
        expect(cover).to_have_count(0)
        visitor.open(page.url)  # a reload covers the hand again
        cover.get_by_role("link").first.click()
        expect(cover).to_have_count(0)
        while not cover.count():
            visitor.move()
    assert visitor.errors == []


def test_chat_hints_the_clock_and_a_stand_in(server, visit):
    ada, ben = server.table("nerdball", people=2, turn_seconds=300)
    page, watcher = visit(ada.link).page, visit(f"{server.url}/t/{ada.table}").page
    page.get_by_label("Chat message").fill("<b>Psst</b>")
    page.get_by_label("Chat message").press("Enter")
    expect(watcher.locator("#chat")).to_contain_text("Ada <b>Psst</b>")
    expect(page.get_by_label("Chat message")).to_have_value("")

    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#advice")).to_contain_text(ada.get("/hint")["reason"])
    expect(page.locator("#status time")).to_have_text(re.compile(r"^[345]:\d\d$"))
    page.get_by_role("button", name="Pause the clock").click()
    expect(watcher.locator("#status")).to_contain_text("Clock paused")

    bens = visit(ben.link).page
    page.get_by_role("link", name="Options : Ben").click()
    page.get_by_role("button", name="Hand to a bot").click()
    bens.get_by_role("button", name="Take my seat back").click()
    expect(page.locator("#log")).to_contain_text("Ben is back.")


def test_moves_still_go_through_where_sockets_are_blocked(server, visit):
    [ada] = server.table("calvinball")
    page = visit().page
    page.route_web_socket("**/live*", lambda socket: socket.close())
    page.goto(ada.link)
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_role("button", name="Open the game").click()
    expect(page.locator("#offer-play")).to_have_count(1)

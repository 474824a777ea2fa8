import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SIZES
from tests.support.club import GAMES


def set_a_table(server, visit, game, **how):
    ada = visit(f"{server.url}/games/{game}/new", width=360, **how)
    ada.page.get_by_label("my name is").fill("Ada")
    ada.page.get_by_role("button", name="Set a table").click()
    ada.page.locator("#lobby").wait_for()
    return ada


def choose(visitor, name):
    tile = visitor.page.locator("#choices").get_by_role("button", name=name)
    tile.click()
    expect(tile).to_have_attribute("aria-pressed", "true")


def faults_at_every_size(visitor):
    found = []
    for width, height in (*SIZES, PHONE):
        visitor.page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}: {fault}" for fault in visitor.layout_faults()]
        if visitor.page.evaluate("board.scrollHeight > board.clientHeight"):
            found.append(f"{width}: the lobby scrolls")
    return found + visitor.faults()


@pytest.mark.parametrize("game", GAMES)
def test_the_lobby_and_the_invitation_are_each_one_screen(server, visit, game):
    ada = set_a_table(server, visit, game)
    ben = visit(ada.page.url, width=360, theme="dark")
    assert faults_at_every_size(ben) == []
    ben.page.get_by_label("Your name").fill("Ben")
    ben.page.get_by_role("button", name="Sit down").click()
    ada.page.get_by_role("button", name="Add a bot").click()
    expect(ada.page.locator("#players .player")).to_have_count(3)
    assert faults_at_every_size(ada) == []

    choose(ada, "In one room")
    choose(ada, "20 minutes")
    expect(ben.page.locator("#chosen")).to_contain_text("In one room")
    expect(ben.page.locator("#chosen")).to_contain_text("20 minutes")
    assert faults_at_every_size(ben) == []

    ben.page.get_by_role("link", name="House rules").click()
    ben.page.get_by_text("Turn clock").wait_for()
    ada.page.get_by_role("button", name="Start the game").click()
    expect(ben.page.locator("#lobby")).to_have_count(0)
    expect(ben.page.locator("#sheet")).to_be_hidden()


def test_the_invitation_goes_to_the_devices_share_sheet(server, visit):
    ada = set_a_table(server, visit, "nerdball")
    ada.page.add_init_script("navigator.share = async (what) => (window.shared = what)")
    ada.open(ada.page.url)
    ada.page.get_by_text("Invite friends").click()
    ada.page.get_by_role("button", name="Share").click()
    assert ada.page.evaluate("shared.url") == ada.page.url


def test_the_lab_tries_a_rule_that_has_just_been_picked(server, visit):
    ada = set_a_table(server, visit, "nerdball")
    ada.page.get_by_role("link", name="House rules").click()
    ada.page.get_by_label("Relentless").check()
    ada.page.get_by_role("button", name="What would this do?").click()
    expect(ada.page.locator("#comparison").get_by_text("One-sided")).to_have_count(
        2, timeout=30_000
    )
    assert ada.faults() == []
    ada.close_sheet()
    expect(ada.page.get_by_text("You have chosen your own")).to_be_visible()


def test_lasting_inventions_are_a_switch_that_leaves_the_rules_recommended(server, visit):
    page = set_a_table(server, visit, "calvinball").page
    page.get_by_role("switch", name="Invented rules last").click()
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.get_by_role("button", name="Recommended")).to_have_attribute("aria-pressed", "true")
    table = server.http.get(page.url.replace("/t/", "/api/tables/")).json()
    assert table["options"]["inventions"] == "lasting"


def test_a_game_over_days_offers_alerts(server, visit):
    ada = set_a_table(server, visit, "calvinball")
    choose(ada, "Over days")
    ada.page.get_by_text("Get turn alerts").click()
    expect(ada.page.locator("#sheet #notify")).to_be_visible()


def test_the_choices_are_plain_forms(server, visit):
    ada = set_a_table(server, visit, "nerdball", script=False)
    choose(ada, "10 minutes")
    ada.page.get_by_label("Relentless").check()
    ada.page.get_by_role("button", name="Start the game").click()
    expect(ada.page.locator("#lobby")).to_have_count(0)
    table = server.http.get(ada.page.url.replace("/t/", "/api/tables/")).json()
    assert (table["settings"]["minutes"], table["options"]["dice"]) == (10, "relentless")


def test_a_table_takes_the_time_zone_of_the_browser_that_sets_it(server, visit):
    ada = set_a_table(server, visit, "calvinball", timezone_id="Asia/Tokyo")
    table = server.http.get(f"/api/tables/{ada.page.url.rpartition('/')[2]}").json()
    assert table["settings"]["timezone"] == "Asia/Tokyo"

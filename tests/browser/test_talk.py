"""Table talk and tips."""

import pytest
from playwright.sync_api import expect

from lunchtable.tables.actions.talk import chat
from tests.support.club import GAMES, moves_made
from tests.support.seeded import arranged
from tests.support.server import Server

pytestmark = pytest.mark.slow

UNDER_THE_TIP = """() => {
  const tip = document.getElementById("tip"), at = tip.getBoundingClientRect(), found = [];
  const range = new Range();
  const meets = b => b.width
    && Math.min(b.right - at.left, at.right - b.left, b.bottom - at.top, at.bottom - b.top) > 2;
  for (const each of document.querySelectorAll("[data-zone] *:not(#tip)")) {
    const texts = [...each.childNodes].filter(node => node.nodeType === 3 && node.data.trim());
    const boxes = texts.flatMap(text => (range.selectNode(text), [...range.getClientRects()]));
    if (each.matches("button")) boxes.push(each.getBoundingClientRect());
    if (boxes.some(meets) && !each.closest(".sr-only")) found.push(each.textContent);
  }
  const isOff = at.left < 0 || at.right > innerWidth || at.bottom > innerHeight;
  return isOff ? ["off the screen"] : found;
}"""


def under_way(server, game):
    def begin(club):
        sitting = club.sit(game, 3, options={"first_to": 9} if game == "calvinball" else None)
        sitting.play(until=moves_made(7))
        return sitting

    return arranged(server, begin, 3)


def test_a_note_is_a_bubble_on_its_writers_face_until_it_is_hidden(server, visit):
    ada, ben, _ = server.table("calvinball", people=3)
    page = visit(ada.link, width=360).page
    ben.request("POST", "/chat", {"text": "<b>Boo</b>"})
    bubble = page.locator(".note-bubble")
    expect(bubble).to_have_text("<b>Boo</b>")
    at, face = bubble.bounding_box(), page.locator("#player-1 .face").bounding_box()
    assert at["x"] < face["x"] + face["width"] / 2 < at["x"] + at["width"]
    ada.request("POST", "/hidden", {"stream": "chat", "number": 1})
    expect(page.locator("#chat")).to_contain_text("(hidden)")
    assert not bubble.count()


def test_a_remark_and_a_reaction_show_before_the_server_answers(server, visit):
    ada, ben, _ = under_way(server, "nerds-unite")
    hers, his = (visit(p.link, width=360, reduced_motion="no-preference").page for p in (ada, ben))
    held = []

    def let_through():
        while not held:
            hers.wait_for_timeout(10)
        held.pop().continue_()

    hers.route(lambda url: "/say?" in url or "/react?" in url, lambda route: held.append(route))
    hers.click("#open-chat")
    hers.click("text=Nice one!")
    expect(hers.locator(".note-bubble")).to_have_text("Nice one!")
    let_through()
    expect(his.locator(".note-bubble")).to_have_text("Nice one!")

    with hers.expect_request("**/react?*"):
        hers.click("[data-react='👏']")
    expect(hers.locator("[data-react='👏']")).to_have_attribute("aria-pressed", "true")
    assert ada.get("/reactions") == {"reactions": {}}
    let_through()
    his.wait_for_selector(".afloat")
    assert list(ada.get("/reactions")["reactions"].values()) == [{"👏": 1}]


def test_a_long_chat_opens_at_its_end_and_my_own_note_is_not_unread(server, visit):
    def begin(club):
        sitting = club.sit("calvinball", 2)
        for number in range(40):
            sitting.do(lambda table, number=number: chat.say(table, "Ben", f"Note {number}"))
        return sitting

    ada, ben = arranged(server, begin, 2)
    page = visit(ada.link, width=360).page
    expect(page.locator("#unread")).to_have_text("40")
    page.click("#open-chat")
    expect(page.locator("#chat li:visible")).to_have_count(40)
    expect(page.get_by_text("Note 39")).to_be_in_viewport()

    page.click("text=Nice one!")
    expect(page.locator("#side")).to_be_hidden()
    expect(page.locator("#chat")).to_contain_text("Nice one!")
    expect(page.locator("#unread")).to_be_empty()
    ben.request("POST", "/chat", {"text": "Thanks"})
    expect(page.locator("#unread")).to_have_text("1")


def test_others_see_that_someone_writes_and_never_what(server, visit):
    ada, ben = server.table("calvinball", people=2)
    hers, his = (visit(player.link).page for player in (ada, ben))
    sent, dots = [], his.locator("#player-0 .writing-dots")
    hers.on("request", lambda request: sent.append(request.post_data or ""))
    hers.fill("#chat-message", "Private thoughts")
    expect(his.locator("#writers")).to_have_text("Ada is writing…")
    hers.fill("#chat-message", "")
    expect(dots).to_have_count(0)
    hers.locator("#dock [data-offer]").first.click()
    hers.locator("#writing [data-draft]").first.fill("Private thoughts")
    expect(dots).to_have_count(1)
    hers.click("#close-writer")
    expect(dots).to_have_count(0)
    assert "Private" not in "".join(sent) + his.content()


def test_with_the_chat_off_none_of_it_is_offered(tmp_path, visit):
    with Server(tmp_path / "tables.db", "--chat", "off") as server:
        ada, ben = server.table("calvinball", people=2)
        ben.move(ben.get(), {"type": "open", "narration": "Hello"})
        visitor = visit(ada.link)
        visitor.move()
        assert not visitor.page.locator(":is([data-react], [data-remark]):visible").count()
        assert visitor.errors == []


@pytest.mark.parametrize("game", GAMES)
def test_each_tip_comes_once_covers_nothing_and_can_be_had_again(server, visit, game):
    players = under_way(server, game)
    visitor = visit(width=360)
    page, told = visitor.page, []
    page.clock.install()
    visitor.open(players[players[0].get()["waiting"][0]].link)
    tip = page.locator("#tip:visible")
    tip.wait_for()
    while tip.count() and len(told) < 20:
        told.append(tip.inner_text())
        assert page.evaluate(UNDER_THE_TIP) == []
        if len(told) == 2:
            page.set_viewport_size({"width": 1280, "height": 720})
        page.clock.run_for(1600)
        page.click("#turn")
        page.clock.run_for(1400)
    assert len(told) == len(set(told)) >= 2
    visitor.open(page.url)
    page.clock.run_for(500)
    assert not tip.count()
    page.click("#open-menu")
    page.click("#show-tips")
    assert tip.inner_text() in told

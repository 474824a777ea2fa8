"""Making a deck on a phone, from the first tap to the table and the printer."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.games.nerds_unite.decks.samples import with_rows
from tests.support.browser import Visitor
from tests.support.photos import BLUE, RED, phone_photo
from tests.support.waiting import eventually

START = "/games/nerds-unite/deck"
THINGS = "Cat", "Bike", "Mug", "Hat", "Cake", "Van", "Fern", "Kazoo", "Quilt", "Map"
NAMES = [f"Dana’s {thing}" for thing in THINGS]
NOTE_PHOTO_SENT = """() => {
  const send = fetch;
  window.fetch = (address, how) => {
    window.sent = createImageBitmap(how.body.get("photo")).then((it) => [it.width, it.height]);
    return send(address, how);
  };
}"""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def choose_photo(page, content):
    file = {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": content}
    page.get_by_label("Use a photo").set_input_files(file)


def tool(page, name):
    page.locator(".tool summary", has_text=name).click()


def test_two_phones_make_a_deck_and_play_and_print_it(server, chromium):
    with Visitor(chromium, 360) as ada, Visitor(chromium, 360, "dark") as ben:
        page = ada.open(server.url + START)
        press(page, "Start from our deck")
        page.get_by_label("The deck’s name").fill("Dana at 40")
        expect(page.locator("#saving")).to_have_attribute("data-state", "saved")
        link = page.input_value("#edit-link")
        page.click("#card-1 a")
        for number, name in enumerate(NAMES):
            page.get_by_label("Name").fill(name)
            if number < 3:
                choose_photo(page, phone_photo((1600, 1200), sky=(80 * number, 200, 0)))
                page.wait_for_selector('#preview img[src*="/photos/"]')
            press(page, "Next")
        assert ada.faults() == []
        press(page, "Done")

        friend = ben.open(link)
        press(friend, "Add a card")
        friend.get_by_label("Name").fill("Ben’s Toast")
        friend.get_by_label("Or an emoji").fill("🥂")
        friend.get_by_label("Kind").select_option("action")
        friend.get_by_text("Build the effect from menus").click()
        friend.get_by_label("What happens").select_option("take-card")
        press(friend, "Add: Take a card at random from another player.")
        expect(friend.locator("#reading")).to_contain_text("Take a card at random from another")
        assert ben.faults() == []
        press(friend, "Done")

        page.get_by_text("Ben’s Toast").wait_for()
        shown = page.locator(".card-face .name").all_inner_texts()
        assert (shown[:10], shown[-1], ada.faults()) == (NAMES, "Ben’s Toast", [])
        tool(page, "Print")
        with page.expect_download() as download:
            page.get_by_role("button", name="Make the PDF").click()
        first = PdfReader(io.BytesIO(download.value.path().read_bytes())).pages[0]
        assert [each.image.size for each in first.images] == [(720, 720)] * 3

        tool(page, "Play")
        page.get_by_label("Your name").fill("Ada")
        press(page, "Play with this deck")
        ada.wait_until_live()
        expect(page.locator("#own-deck")).to_contain_text("Deck: “Dana at 40”")
        page.click("#open-house-rules")
        expect(page.locator("#upload-deck")).to_contain_text("Dana at 40")


def test_the_lobby_offers_my_decks_and_the_host_hides_a_photo(server, chromium):
    with Visitor(chromium, 360) as ada:
        page = ada.open(server.url + START)
        press(page, "Start from nothing")
        press(page, "Add a card")
        page.get_by_label("Copies").fill("20")
        choose_photo(page, b"no picture")
        expect(page.locator("#saving")).to_contain_text("not a picture")
        choose_photo(page, phone_photo())
        press(page, "Done")

        [host] = server.table("nerds-unite", bots=1, start=False)
        ada.open(host.link).click("#open-house-rules")
        page.get_by_role("button", name="Use My deck").click()
        expect(page.locator("#upload-deck")).to_contain_text("“My deck”, 20 cards")
        ada.close_sheet()
        page.click("#start")
        held = page.locator('.held img[src*="/photos/"]').first
        expect(held).to_have_js_property("naturalWidth", 300)
        ada.open_menu("Hide a photo")
        page.get_by_role("button", name="Hide photo 1").click()
        expect(held).not_to_have_js_property("naturalWidth", 300)


@pytest.mark.parametrize("noisy_canvas", [False, True])
def test_a_large_photo_is_shrunk_before_it_is_sent_and_stays_upright(
    server, chromium, noisy_canvas
):
    with Visitor(chromium, 360) as ada:
        page = ada.open(server.url + START)
        press(page, "Start from nothing")
        press(page, "Add a card")
        page.wait_for_load_state()
        page.evaluate(NOTE_PHOTO_SENT)
        if noisy_canvas:
            page.evaluate("() => { CanvasRenderingContext2D.prototype.fillRect = () => {}; }")
        choose_photo(page, phone_photo((4000, 3000)))
        address = page.get_attribute('#preview img[src*="/photos/"]', "src")
        assert page.evaluate("sent") == ([3000, 4000] if noisy_canvas else [720, 960])
        kept = Image.open(io.BytesIO(server.http.get(address).content))
        assert kept.size == (720, 720)
        assert kept.getpixel((360, 100)) == pytest.approx(RED, abs=8)
        assert kept.getpixel((360, 620)) == pytest.approx(BLUE, abs=8)


@pytest.mark.parametrize("refused", [False, True])
def test_a_photo_shows_on_its_card_while_it_is_on_the_way(server, chromium, refused):
    def colour_at_the_top():
        shot = Image.open(io.BytesIO(page.locator("#preview .art").screenshot())).convert("RGB")
        return shot.getpixel((shot.width // 2, shot.height // 6))

    with Visitor(chromium, 360) as ada:
        page, held = ada.open(server.url + START), []
        press(page, "Start from nothing")
        press(page, "Add a card")
        page.wait_for_load_state()
        page.route("**/*card=*", lambda route: held.append(route))
        file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": phone_photo((4000, 3000))}
        page.set_input_files("[name=photo]", file)
        eventually(lambda: colour_at_the_top() == pytest.approx(RED, abs=8) and held)
        if refused:
            held[0].fulfill(status=400, json={"message": "No room"})
        else:
            held[0].continue_()
        expect(page.locator(".photo-chosen")).to_have_count(0)
        assert (colour_at_the_top() == pytest.approx(RED, abs=8)) != refused


def test_what_is_typed_without_a_connection_is_saved_once_it_is_back(server, chromium):
    with Visitor(chromium, 360) as ada:
        page = ada.open(server.url + START)
        press(page, "Start from nothing")
        press(page, "Add a card")
        ada.context.set_offline(True)
        page.get_by_label("Joke").fill("Still here")
        expect(page.get_by_text("Not saved yet")).to_be_visible()
        ada.context.set_offline(False)
        press(page, "Done")
        expect(page.locator("#card-1")).to_contain_text("Still here")


def test_without_javascript_a_card_is_changed_and_bots_give_their_verdict(server, chromium):
    deck = {"name": "Gems.csv", "mimeType": "text/csv", "buffer": with_rows("Gem,collectible")}
    with Visitor(chromium, 360, script=False) as ada:
        page = ada.open(server.url + START)
        page.set_input_files("[name=file]", deck)
        press(page, "Open the file")
        page.get_by_role("link", name="Gem").click()
        page.get_by_label("Points").fill("30")
        press(page, "Done")
        tool(page, "Is it fair?")
        page.get_by_role("button", name="Try it on bots").click(no_wait_after=True)
        # Each step's bar hides the one before, so this one may be in sight only for a moment.
        page.wait_for_selector('progress[value="10"]', state="attached", timeout=600_000)
        page.wait_for_selector("progress:visible")
        assert page.locator(".headline").count() == 0
        headline = page.wait_for_selector(".headline", timeout=600_000)
        assert "“Gem” is too strong" in headline.inner_text()
        assert page.locator("progress:visible").count() == 0
        assert page.inner_text("h1") == "Is “Gems” fair?"
        press(page, "Back to the deck")
        assert page.get_by_label("The deck’s name").input_value() == "Gems"

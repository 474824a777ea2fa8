"""The deck page and the tracker, through a real server."""

import html
import io
import re

import pytest
from pypdf import PdfReader

from lunchtable.games.nerds_unite.decks import read_deck
from lunchtable.games.nerds_unite.decks.builtin import builtin_deck
from tests.games.nerds_unite.decks.samples import CARDS, SAVED, with_rows
from tests.support.browser import Visitor
from tests.support.server import Server

DECK, TRACKER = "/games/nerds-unite/deck", "/games/nerds-unite/tracker"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages") / "db") as running:
        yield running


def upload(server, data):
    return server.http.post(DECK, data={"do": "check"}, files={"file": ("deck.csv", data)})


def tap(page, *buttons):
    for name in buttons:
        with page.expect_navigation():
            page.get_by_role("button", name=str(name), exact=True).click()


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_built_in_deck_downloads(server, format):
    assert read_deck(server.http.get(DECK, params={"do": format}).content) == builtin_deck()


def test_a_guessed_encoding_is_named(server):
    data = "name,kind,copies\nPokémon à gogo,collectible,20\n".encode("cp1252")
    assert "not Unicode" in upload(server, data).text


def test_an_upload_shows_every_problem_as_text(server):
    answer = upload(server, with_rows("Al,<i>monster", "Bo,phobia,many"))
    assert answer.status_code == 400
    assert "(cell B11)</b> “&lt;i&gt;monster”" in answer.text
    assert "(cell C12)" in answer.text
    assert "Make the PDF" not in answer.text


def test_a_file_that_is_no_deck_is_explained(server):
    answer = upload(server, b"just some words")
    assert (answer.status_code, "No header row was found" in answer.text) == (400, True)


def test_a_character_that_cannot_be_drawn_is_named_before_printing(server):
    carried = re.search('name="deck" value="([^"]+)"', upload(server, with_rows("漢,phobia")).text)
    form = {"deck": html.unescape(carried[1])}
    assert "U+6F22" in server.http.post(DECK, data={**form, "do": "print"}).text
    assert server.http.post(DECK, data={**form, "do": "print-anyway"}).content.startswith(b"%PDF")


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
def test_a_deck_goes_from_upload_to_print(server, chromium, width, theme):
    with Visitor(chromium, width, theme) as ada:
        page = ada.open(server.url + DECK)
        page.set_input_files("[name=file]", SAVED / "libreoffice.ods")
        tap(page, "Check it")
        page.get_by_text("Every card, as understood").click()
        assert "30 cards" in page.inner_text("main")
        assert ada.faults() == []

        page.get_by_label("Letter").check()
        page.get_by_label("With backs").check()
        saved = []
        for button in ("Make the PDF", "Download CSV"):
            with page.expect_download() as download:
                page.get_by_role("button", name=button).click()
            saved.append(download.value.path().read_bytes())
        pages = PdfReader(io.BytesIO(saved[0])).pages
        assert (len(pages), pages[0].mediabox.width) == (8, 612)
        assert read_deck(saved[1]).cards == CARDS


def test_a_battle_is_tracked_on_a_phone_without_javascript(server, chromium):
    with Visitor(chromium, 360, script=False) as phone:
        page = phone.open(server.url + TRACKER)
        page.get_by_label("Player 1").fill("Ada")
        page.get_by_label("Player 2").fill("<b>Ben")
        tap(page, "Start counting", "Ada gains a collectible", "<b>Ben gains a collectible")
        page.get_by_label("HP", exact=True).fill("30")
        tap(page, "Start the battle", 9, 1)
        assert "The gym coach wins" in page.inner_text("#battle")

        tap(page, "Take back the 1", 11)
        page.reload()
        shown = page.inner_text("#battle")
        assert "Gym coach: 10 HP left" in shown
        assert "<b>Ben rolls die 1 of 2" in shown
        key = page.get_by_role("button", name="20", exact=True).bounding_box()
        assert 0 < key["y"] < page.viewport_size["height"] - key["height"]

        tap(page, 5, 6)
        assert "<b>Ben leads with 3 points." in page.inner_text("#scores")


@pytest.mark.parametrize(("width", "theme"), [(360, "light"), (1280, "dark")])
def test_the_tracker_has_no_faults(server, chromium, width, theme):
    game = f"?p1={'W' * 24}&p2=Ben&p3=Cy&log=c0_9.b0_4_300_0{'.d7' * 10}"
    with Visitor(chromium, width, theme) as ada:
        for query in ("", game, f"{game}.d20"):
            page = ada.open(server.url + TRACKER + query)
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert ada.faults() == []

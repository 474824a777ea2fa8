"""The deck page, through a real server."""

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

DECK = "/games/nerds-unite/deck"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages") / "db") as running:
        yield running


def upload(server, data):
    return server.http.post(DECK, data={"do": "check"}, files={"file": ("deck.csv", data)})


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
        with page.expect_navigation():
            page.get_by_role("button", name="Check it", exact=True).click()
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

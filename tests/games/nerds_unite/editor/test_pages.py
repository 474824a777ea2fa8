"""The deck editor's plain forms, through a real server."""

import html
import re

import pytest
from msgspec import convert

from lunchtable.games.nerds_unite.decks import read_deck
from lunchtable.games.nerds_unite.decks.builtin import builtin_deck
from lunchtable.games.nerds_unite.decks.cards import read_card
from lunchtable.games.nerds_unite.editor import effect_menus, new_deck
from lunchtable.games.nerds_unite.rules.cards import Deck, face_of
from tests.games.nerds_unite.decks.samples import CARDS, CLEAN, one_page_with, with_rows
from tests.support.photos import phone_photo

START = "/games/nerds-unite/deck"


def upload(server, data):
    return server.http.post(START, data={"start": "file"}, files={"file": ("Chess Club.csv", data)})


def deck_of(server, data):
    return upload(server, data).headers["location"]


def saved(server, deck):
    return server.http.get(f"/api{deck}").json()


def field(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_built_in_deck_downloads(server, format):
    assert read_deck(server.http.get(START, params={"do": format}).content) == builtin_deck()


def test_a_deck_and_a_games_own_pages_come_compressed(server):
    for address in START, deck_of(server, CLEAN):
        assert server.http.get(address).headers["Content-Encoding"] == "gzip"


def test_our_cards_play_the_same_under_other_names_and_jokes():
    for cells, ours in zip(new_deck("built-in", bool).cards, builtin_deck().cards, strict=True):
        renamed = read_card({**cells, "name": "Dana’s Cat", "text": "She knows."})
        assert (renamed.problems, renamed.questions, renamed.notes) == ({}, (), ())
        for rule in "kind", "copies", "points", "removes", "hp", "monster", "effect", "immediately":
            assert getattr(renamed.card, rule) == getattr(ours, rule)
        assert renamed.card.picture


@pytest.mark.parametrize("kind", ["action", "battle action"])
def test_whatever_the_menus_offer_is_played_as_chosen(kind):
    cells = {"name": "X", "kind": kind, "effect": ""}
    card = read_card(cells).card
    for verb in effect_menus.menus(card, cells, {}).verbs:
        for who in effect_menus.menus(card, cells, {"verb": verb}).whos:
            menus = effect_menus.menus(card, cells, {"verb": verb, "who": who, "count": "2"})
            assert (menus.chosen.verb, menus.chosen.who) == (verb, who)
            built = read_card(cells | {"effect": menus.effect}).card
            assert face_of(built).effect == (menus.chosen,)


def test_a_file_is_kept_listed_played_and_downloaded_as_it_was(server):
    deck = deck_of(server, CLEAN.encode())
    assert f'href="{deck}"><bdi>Chess Club' in server.http.get(START).text
    assert read_deck(server.http.post(deck, data={"do": "csv"}).content).cards == CARDS
    table = server.http.post(deck, data={"do": "play", "your-name": "Ada"}).headers["location"]
    server.http.post(f"{deck}?card=1", data={"name": "Changed since"})
    export = server.http.get(f"/api/tables/{table.split('/')[2]}/export").json()
    assert convert(export["options"]["deck"], Deck) == Deck(CARDS, "Chess Club")


def test_cards_that_need_a_look_come_first_with_their_owners_words(server):
    rows = "Tea,action,1,,,,,,Everyone draws a card and you draw 3", "Al,<i>monster"
    deck = deck_of(server, with_rows(*rows))
    shown = server.http.get(deck).text
    order = "“&lt;i&gt;monster”.*you draw 3</dd>.*by hand.*meant twice over.*Add a card"
    assert re.search(order, shown, re.DOTALL)
    refused = server.http.post(deck, data={"do": "play", "your-name": "Ada"})
    assert (refused.status_code, "cannot be played yet" in refused.text) == (400, True)
    server.http.post(f"{deck}?card=11", data={"kind": "monster"})
    assert saved(server, deck)["problems"] == []


def test_a_question_is_answered_with_one_button(server):
    rows = "A,collectible,1,Add 2 to your rolls.", "B,collectible,1,Lose a turn looking at it."
    deck = deck_of(server, with_rows(*rows))
    assert "has 2 questions for you" in server.http.get(deck).text
    for card, answer in (10, "A rule"), (11, "A joke"):
        server.http.post(f"{deck}?card={card}", data={"answer": answer})
    assert "32 cards, for up to 6 players. 1 is played by hand." in server.http.get(deck).text


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is empty"),
        (b"just some words", "No header row was found"),
    ],
)
def test_a_file_that_only_its_owner_can_put_right_is_explained(server, data, why):
    answer = upload(server, data)
    assert (answer.status_code, why in answer.text) == (400, True)
    assert not re.search("lunchtable deck|--[a-z]", answer.text)


@pytest.mark.parametrize(
    ("data", "said", "text"),
    [
        (b"name,kind,text\nAl,phobia,Oh, no\n", "Row 2, card “Al”: This row has more", "Oh, no"),
        (b"name,text\nAl,Oh no\n", "“kind”: This column is missing", "Oh no"),
        (b'name,kind,text\nAl,phobia,"Oh no\n', "It held a quotation mark", ""),
    ],
)
def test_any_table_of_cards_opens_with_what_is_wrong_said_first(server, data, said, text):
    deck = saved(server, deck_of(server, data))
    assert (said in deck["notes"][0], deck["cards"][0]["cells"]["text"]) == (True, text)


def test_a_file_that_is_not_unicode_asks_which_spelling_is_right(server):
    page = upload(server, "name,kind,copies\nZoë’s café,collectible,20\n".encode("mac-roman"))
    encoding = re.search('name="encoding" value="([^"]+)"><bdi>Zoë’s, café<', page.text)[1]
    form = {name: field(page, name) for name in ("start", "name", "file")}
    deck = saved(
        server, server.http.post(START, data=form | {"encoding": encoding}).headers["location"]
    )
    assert (deck["name"], deck["cards"][0]["cells"]["name"]) == ("Chess Club", "Zoë’s café")


def test_a_whole_form_from_an_old_page_undoes_nothing_of_a_friends(server):
    deck = deck_of(server, b"name,kind,text\nMug,collectible,Old")
    was = field(server.http.get(f"{deck}?card=1"), "was")
    server.http.post(
        f"{deck}?card=1", data={"text": "Ben’s"}, files={"photo": ("a.jpg", phone_photo())}
    )
    server.http.post(f"{deck}?card=1", data={"was": was, "name": "Cup", "text": "Old", "emoji": ""})
    cells = saved(server, deck)["cards"][0]["cells"]
    assert (cells["name"], cells["text"], cells["picture"][:7]) == ("Cup", "Ben’s", "photos/")


def test_a_missing_photo_is_to_be_looked_at_until_it_is_added(server):
    deck = deck_of(server, b"name,kind,picture\nMug,collectible,mug.jpg")
    for address in deck, f"{deck}?card=1":
        assert "“mug.jpg”, is missing" in server.http.get(address).text
    assert "1 card to look at" in server.http.get(deck).text
    server.http.post(f"{deck}?card=1", files={"photo": ("a.jpg", phone_photo())})
    assert "mug.jpg" not in server.http.get(deck).text


def test_a_card_opens_at_its_problem_and_an_unknown_kind_is_not_guessed(server):
    deck = deck_of(server, b"name,kind\nSmall Talk,event")
    assert f'href="{deck}?card=1#field-kind"' in server.http.get(deck).text
    card = server.http.get(f"{deck}?card=1").text
    assert ('id="field-kind"' in card, "suit-" in card) == (True, False)


def test_words_sent_with_a_bad_photo_are_kept(server):
    deck = deck_of(server, CLEAN.encode())
    answer = server.http.post(
        f"{deck}?card=1", data={"name": "Cup"}, files={"photo": ("a.jpg", b"no")}
    )
    assert (answer.status_code, "not a picture" in answer.text) == (400, True)
    assert saved(server, deck)["cards"][0]["cells"]["name"] == "Cup"


def test_the_link_that_shows_gives_no_way_to_change_even_to_the_owner(server):
    deck = deck_of(server, CLEAN.encode())
    shown = f"/decks/{saved(server, deck)['id']}"
    assert deck not in server.http.get(f"{shown}?card=1").text
    for path, form in ("?card=1", {"name": "X"}), ("", {"add": "yes"}), ("/delete", {}):
        assert server.http.post(shown + path, data=form).status_code == 403
    assert server.http.post(f"{deck}/delete").status_code == 303
    assert server.http.get(shown).status_code == 404


def test_a_character_that_cannot_be_drawn_is_named_before_printing(server):
    deck = deck_of(server, one_page_with("\ue999,phobia"))
    assert "U+E999" in server.http.post(deck, data={"do": "print"}).text
    assert server.http.post(deck, data={"do": "print-anyway"}).content.startswith(b"%PDF")


def test_a_deck_that_would_hold_the_printer_for_minutes_is_refused(server):
    deck = deck_of(server, with_rows(f"Al,phobia,200,{'漢' * 300}"))
    answer = server.http.post(deck, data={"do": "print"})
    assert (answer.status_code, "Print the deck in parts" in answer.text) == (400, True)


def test_a_deck_is_not_weighed_for_more_players_than_it_can_deal_to(server):
    deck = deck_of(server, b"name,kind,copies\nMug,collectible,8")
    answer = server.http.post(deck, data={"do": "weigh", "players": "3"})
    assert (answer.status_code, "from 2 to 2" in answer.text) == (400, True)


def test_a_change_of_kind_drops_only_the_numbers_that_no_longer_apply(server):
    rows = b"name,kind,points,hp,monster\nAl,monstr,2,44,dragon\nMug,collectible,3"
    deck = deck_of(server, rows)
    for card in 1, 2:
        server.http.post(f"{deck}?card={card}", data={"kind": "monster"})
    al, mug = (card["reading"] for card in saved(server, deck)["cards"])
    assert (al, mug[:10]) == ("Has 44 HP. Worth 2 points.", "Has 20 HP.")


def test_a_photo_that_the_server_lacks_is_named_after_an_upload(server):
    deck = deck_of(server, f"name,kind,picture\nMug,collectible,photos/{'0' * 32}.jpg".encode())
    assert "“Mug”: Its photo was not found" in server.http.get(deck).text


def test_the_bar_on_the_first_page_says_which_deck_it_is_for(server):
    order = (
        "Or use the built-in deck</h2>.*toolbar in-place.*Play with the built-in deck.*card-grid"
    )
    assert re.search(order, server.http.get(START).text, re.DOTALL)


def test_a_new_card_joins_the_deck_only_once_it_is_changed(server):
    deck = deck_of(server, b"name,kind,copies\nMug,collectible,8")
    card = server.http.post(deck, data={"add": "yes"}).headers["location"]
    assert "This card has been deleted" not in server.http.get(card).text
    server.http.post(card, data={"then": "1"})
    assert "New card" not in server.http.get(deck).text
    assert len(saved(server, deck)["options"]["deck"]["cards"]) == 1
    server.http.post(card, data={"copies": "2"})
    assert len(saved(server, deck)["options"]["deck"]["cards"]) == 2
    server.http.post(card, data={"deleted": "yes"})
    assert re.search("Deleted cards.*New card", server.http.get(deck).text, re.DOTALL)


def test_an_open_page_is_sent_again_only_if_the_deck_has_changed(server):
    deck = deck_of(server, CLEAN.encode())
    since = {"since": re.search('data-since="([^"]+)"', server.http.get(deck).text)[1]}
    assert server.http.get(deck, params=since).status_code == 204
    server.http.post(f"{deck}?card=1", data={"name": "Changed since"})
    assert "Changed since" in server.http.get(deck, params=since).text


def test_a_long_deck_has_links_to_each_kind_and_to_new_and_deleted_cards(server):
    rows = [f"Card {n},{'phobia' if n > 10 else 'collectible'}" for n in range(1, 16)]
    deck = deck_of(server, "\n".join(["name,kind", *rows]).encode())
    server.http.post(f"{deck}?card=1", data={"deleted": "yes"})
    assert re.findall(r'small" href="#([\w-]+)">(\w+)', server.http.get(deck).text) == [
        *(("card-15", "Newest"), ("deleted", "Deleted")),
        *(("card-2", "Collectible"), ("card-11", "Phobia")),
    ]

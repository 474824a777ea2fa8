import csv
import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from lunchtable import lab

QUICK = "--games", 40, "--seed", 1, "--bots", "random"
AWKWARD_NAME = "=[red]<b>$x^$ 漢字"


@pytest.fixture
def own_deck(lunchtable, tmp_path):
    """The built-in deck, with its first card renamed."""
    rows = list(csv.DictReader(io.StringIO(lunchtable("deck", "export").out.lstrip("\ufeff"))))
    rows[0]["name"] = AWKWARD_NAME
    with (tmp_path / "deck.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return tmp_path / "deck.csv"


def test_json_has_the_promised_keys_and_the_python_apis_figures(lunchtable):
    found = lunchtable("simulate", "nerds-unite", *QUICK, "--players", 3, "--json").json
    report = lab.simulate("nerds-unite", games=40, seed=1, bots="random", players=3)
    for key in "games", "moves", "unfinished", "outcomes", "by_turn_order", "by_bot":
        assert found[key] == getattr(report, key)
    assert found["seconds"] > 0
    assert sum(found["by_turn_order"]) == pytest.approx(1)
    assert len(found["by_bot"]) == 3
    assert found["options"]["deck"] == "built-in"
    for row in found["breakdowns"]["by_turn_order"]["rows"]:
        assert row["low"] < row["value"] < row["high"]


def test_an_outcome_that_never_came_has_a_share_of_nothing(lunchtable):
    found = lunchtable("simulate", "nerdball", "--games", 1, "--players", 1, "--json").json
    assert sorted(found["outcomes"]) == ["bullies", "draw", "nerds"]
    assert sorted(found["outcomes"].values()) == [0, 0, 1]


def test_two_rule_sets_get_a_verdict(lunchtable):
    asked = "simulate", "nerdball", *QUICK, "--players", 1, "--versus", "dice=relentless"
    found = lunchtable(*asked, "--json").json
    [nerds] = [gap for gap in found["differences"] if gap["label"] == "nerds"]
    assert nerds["significant"]
    assert nerds["change"] < -0.5
    said = lunchtable(*asked).out
    assert found["verdict"][:30] in said.splitlines()[1]
    assert len(said.splitlines()) <= 24 < len(lunchtable(*asked, "--full").out.splitlines())


def test_several_values_of_a_rule_stand_side_by_side(lunchtable):
    versus = "--versus", "dice=fair-fight", "--versus", "dice=relentless"
    asked = "simulate", "nerdball", *QUICK, "--players", 1, *versus
    found = lunchtable(*asked, "--json").json
    sides = [found["first"], found["second"], found["others"][0]["second"]]
    assert [side["options"]["dice"] for side in sides] == ["as-written", "fair-fight", "relentless"]
    assert re.search(r"B  dice=fair-fight *\nC  dice=relentless", lunchtable(*asked, "--full").out)
    rows = csv.DictReader(io.StringIO(lunchtable(*asked, "--format", "csv").out))
    assert {row["side"] for row in rows} == {"B", "C"}


def test_a_share_that_was_never_seen_is_still_unsure(lunchtable):
    asked = "simulate", "calvinball", *QUICK, "--versus", "first_to=2", "--json"
    [capped] = [x for x in lunchtable(*asked).json["differences"] if x["breakdown"] == "unfinished"]
    # Wilson's upper end for 0 of 40 is z² / (40 + z²).
    assert (capped["low"], capped["high"]) == pytest.approx((-0.0876, 0.0876), abs=1e-4)


def test_a_renamed_card_changes_nothing(lunchtable, own_deck):
    found = lunchtable("simulate", "nerds-unite", *QUICK, "--versus-deck", own_deck, "--json").json
    assert found["second"]["options"]["deck"].startswith("own-")
    assert {gap["change"] for gap in found["differences"]} == {0}
    assert found["verdict"].endswith("No clear difference from A.")
    assert f"to “{AWKWARD_NAME}”" in found["summary"]["sides"][1]


def test_a_cards_name_stays_text_in_the_table_and_in_csv(lunchtable, own_deck, tmp_path):
    asked = "simulate", "nerds-unite", *QUICK, "--deck", own_deck
    assert AWKWARD_NAME in lunchtable(*asked, "--full").out
    assert lunchtable(*asked, "-o", tmp_path / "out.csv").out == ""
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert any(row["label"].startswith(f"'{AWKWARD_NAME}") for row in rows)
    assert all(float(row["low"]) <= float(row["value"]) for row in rows if row["low"])


def test_the_html_report_is_one_accessible_file_that_fits_a_phone(
    lunchtable, own_deck, tmp_path, chromium
):
    report = tmp_path / "report.html"
    assert lunchtable("simulate", "nerds-unite", *QUICK, "--deck", own_deck, "-o", report).code == 0
    page, loaded = chromium.new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(report.as_uri())
    assert loaded == [report.as_uri()]
    assert page.locator("svg").count() >= 5
    assert page.locator("th", has_text=AWKWARD_NAME).count() >= 1
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "no game called 'chess'"),
        (["nerdball", "--players", 9], "1 to 8 players"),
        (["nerdball", "--bots", "default,clever"], "no bot called 'clever'"),
        (["nerdball", "--jobs", 0], "--jobs"),
        (["nerdball", "--option", "dice"], "NAME=VALUE"),
        (["nerdball", "--versus", "dice=loaded"], "must be one of"),
        (["nerds-unite", "--versus-deck", "-"], "to compare with:\nThis file is empty"),
        (["nerds-unite", "--deck", "-", "--versus-deck", "-"], "Only one of"),
        (["nerdball", "--deck", "mine.csv"], "not played with a deck"),
        (["nerds-unite", "--deck", "missing.csv"], "Cannot read missing.csv"),
        (["nerdball", "-o", "missing/out.csv"], "no such folder"),
        (["nerdball", "--json", "--format", "csv"], "Choose between"),
    ],
)
def test_bad_input_is_refused_before_any_game(lunchtable, arguments, words):
    ran = lunchtable("simulate", *arguments, "--games", 10**9)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err


def test_a_deck_in_a_guessed_encoding_is_played_with_a_warning(lunchtable):
    deck = "name,kind,copies\nPokémon à gogo,collectible,20\n".encode("cp1252")
    ran = lunchtable("simulate", "nerds-unite", *QUICK, "--deck", "-", stdin=deck)
    assert (ran.code, ran.err.count("not Unicode")) == (0, 1)

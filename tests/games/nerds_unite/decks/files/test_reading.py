import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lunchtable.engine import BadInput
from lunchtable.games.nerds_unite.decks import check_deck, read_deck
from lunchtable.games.nerds_unite.rules.cards import Card
from tests.games.nerds_unite.decks.samples import (
    CARDS,
    CLEAN,
    HEADER,
    ROWS,
    as_csv,
    as_xlsx,
    with_rows,
)

TITLE = [["Our deck; second draft, by name"], []]
TABLES = {
    "clean": [HEADER, *ROWS],
    "header in capitals": [[f" {title.upper()} " for title in HEADER], *ROWS],
    "other names": [
        ["Card Name", "Type", "Card Quantity", "Description", "Points (VP)", "Strength",
         "Hit points", "Monster type", "Effects", "Play immediately?"],
        *ROWS,
    ],
    "kinds under any title": [
        ["name", "Deck section", *HEADER[2:6], "Resolve (HP)", *HEADER[7:]], *ROWS
    ],
    "a misspelt title": [[title.replace("copies", "copeis") for title in HEADER], *ROWS],
    "columns reversed": [row[::-1] for row in (HEADER, *ROWS)],
    "extra columns": [["#", *HEADER, "Description"], *(["7", *row, "mine"] for row in ROWS)],
    "blank rows": [HEADER, [], *ROWS[:3], [""] * 10, [" "], *ROWS[3:], []],
    "title and margin": [*TITLE, *(["", *row] for row in (HEADER, *ROWS))],
    "notes, header again, total": [HEADER, ["# good"], *ROWS, HEADER, ["Total", "", "30"]],
    "longer names": [
        ["Name", "What kind?", "# of Copies", "Rules text", "Victory points", "Removes phobias",
         "Monster HP", "Monster", "Card effect", "Play at once"],
        *ROWS,
    ],
    "a tally on top": [["Kind", "Count"], ["Phobias", "4"], ["Monsters", "3"], [], HEADER, *ROWS],
    "a title like a header": [["Name:", "Ada", "Type:", "Expansion"], [], HEADER, *ROWS],
    "header again in capitals": [HEADER, *ROWS[:3], [title.upper() for title in HEADER], *ROWS[3:]],
    "headings": [HEADER, ["---"] * 10, ["COLLECTIBLES"], *ROWS[:2], ["* Phobias *"], *ROWS[2:]],
    "unused rows": [HEADER, *ROWS, [*[""] * 9, "FALSE"], ["", "", "0"]],
    "totals": [HEADER, *ROWS, ["Total cards:", "", "30"], ["", "Grand total", "30"]],
    "action card": [HEADER, *([row[0], f"{row[1]} card", *row[2:]] for row in ROWS)],
    "3.0": [HEADER, *([f"{c}.0" if c.isdigit() else c for c in row] for row in ROWS)],
    "3,0": [HEADER, *([f"{c},0" if c.isdigit() else c for c in row] for row in ROWS)],
    "dashes": [HEADER, *([cell or "-" for cell in row] for row in ROWS)],
    "zeros": [HEADER, *([*row[:4], *(c or "0" for c in row[4:7]), *row[7:]] for row in ROWS)],
    "padded": [HEADER, *([f" {cell}\xa0" for cell in row] for row in ROWS)],
    "collectable": [HEADER, *([c.replace("ectible", "ectable") for c in row] for row in ROWS)],
    "kinds in capitals": [HEADER, *([row[0], f"{row[1].title()}s", *row[2:]] for row in ROWS)],
}  # fmt: skip
SAVES = {
    "csv": as_csv,
    "marked": lambda rows: as_csv(rows, "utf-8-sig", quoting=1),
    "european": lambda rows: as_csv(rows, "cp1252", delimiter=";"),
    "unicode text": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "old mac": lambda rows: as_csv(rows, lineterminator="\r"),
    "xlsx": as_xlsx,
    "xlsx with inline strings": lambda rows: as_xlsx(rows, constant_memory=True),
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("table", TABLES)
def test_a_file_as_people_save_it_reads_as_the_clean_one(table, save):
    assert read_deck(SAVES[save](TABLES[table])).cards == CARDS


@pytest.mark.parametrize(
    "data",
    [
        b"sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
        CLEAN.replace("\n", "\r\r\n").encode(),
        CLEAN.encode("utf-16-be"),
        unicodedata.normalize("NFD", CLEAN).encode(),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace(',"', ', "').replace('",', '" ,').encode(),
        "\n".join(line.rstrip(",") for line in CLEAN.splitlines()).encode(),
    ],
)
def test_so_does_text_typed_or_pasted_by_hand(data):
    assert read_deck(data).cards == CARDS


@pytest.mark.parametrize(
    ("row", "card"),
    [
        ("Sock,collectible", Card("Sock", "collectible", 1, points=1)),
        ("Sock,collectible,x2,,0 pts", Card("Sock", "collectible", 2, points=0)),
        ('Sock,phobia,"1,200"', Card("Sock", "phobia", 1200)),
        ("#1 Fan,phobia", Card("#1 Fan", "phobia")),
        ("Badge,Badge", Card("Badge", "badge")),
        ("Sock,collectible,3 copies,,2 points each", Card("Sock", "collectible", 3, points=2)),
        ("Total,phobia", Card("Total", "phobia")),
        ("None,phobia,,n/a", Card("None", "phobia", text="n/a")),
        ("Al,Bullies,,,,,9 HP", Card("Al", "monster", hp=9, monster="bully")),
        ('"Hi" there,phobia', Card('"Hi" there', "phobia")),
        ('"A\r\nB",phobia,,"C\r\nD"', Card("A B", "phobia", text="C\nD")),
        (
            "Go,action,,,,,,,Draw two cards.,WAHR",
            Card(
                "Go",
                "action",
                effect="you draw 2 cards",
                immediately=True,
                wording="Draw two cards.",
            ),
        ),
    ],
)
def test_a_row_is_understood(row, card):
    assert read_deck(with_rows(row)).cards[-1] == card


def test_every_problem_comes_at_once_with_its_place_and_a_suggestion():
    report = check_deck(
        with_rows(
            "Al,monstr,-2,,,,,bully",
            "",
            ",action,1.5,,,,,,draw 2 crads,maybe",
            "Sock,collectible,0",
            "Bo,monster,1.000,,,,-4,jokc",
        )
    )
    expected = [
        (11, "kind", "B11", "Did you mean “monster”?"),
        (11, "copies", "C11", "from 1 to 2,000"),
        (11, "hp", "G11", "from 1 to 999"),
        (13, "name", "A13", "needs a name"),
        (13, "copies", "C13", "“1.5” is not a whole number"),
        (14, "copies", "C14", "from 1 to 2,000"),
        (15, "copies", "C15", "could be 1 or 1000"),
        (15, "hp", "G15", "from 1 to 999"),
        (15, "monster", "H15", "Did you mean “jock”?"),
    ]
    assert [(p.row, p.column, p.cell) for p in report.problems] == [e[:3] for e in expected]
    for problem, (*_, advice) in zip(report.problems, expected, strict=True):
        assert advice in problem.message
    assert report.cards == CARDS


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (CLEAN.replace("points", "HP", 1).encode(), "two “hp” columns"),
        (as_csv([[row[0], *row[2:]] for row in (HEADER, *ROWS)]), "1 problem.\n.*“kind”: This col"),
        (b"name,kind,copies\nAl,bully,9", "column “hp”.*no such column"),
        (
            b"name,kind,text\nSock,collectible,Warm, and dry",
            "Row 2, card “Sock”: .*more cells than the header",
        ),
        (with_rows('"Al,phobia', 'Bo,phobia,1,"x"'), "1 problem.\nRow 11.*never closed"),
        (with_rows("Al,phobia,1971"), "at most 2,000 cards, and this one has 2,001"),
        (with_rows(*["Al,phobia"] * 3000), "Row 2002: A deck has at most 2,000"),
        (b"name,kind,copies\nSock,collectible,6", "at least 7 cards"),
        (b"name,kind,copies\nAl,phobia,30", "Nobody could score"),
        (with_rows("Al,phobia,1,a" + "\u0301\u0323" * 400_000), "has 800,001 characters"),
        (b"Name,Quantity,Cost\nSock,9,1", "Row 1, column “kind”: This column is missing"),
        (as_csv(ROWS), "No header row"),
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel file"),
        (with_rows("\n" * 2_000_000), "limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_deck_is_refused_with_the_reason(data, said):
    with pytest.raises(BadInput, match=said):
        read_deck(data)


def test_the_largest_deck_is_accepted():
    assert read_deck(with_rows("Al,phobia,1970")).total == 2000


def test_cards_without_an_effect_are_listed_as_text_only():
    report = check_deck(with_rows("Dance,battle action,1,Everyone dances."))
    assert [card.name for card in report.text_only] == ["Action?", "Dance"]
    assert report.problems == ()


@given(st.lists(st.sampled_from([*HEADER, *ROWS[4], *ROWS[7], "1e99", '"', "#", ",", ",", "\n"])))
def test_any_jumble_below_the_header_gives_a_deck_or_its_problems(pieces):
    report = check_deck(with_rows("".join(pieces)))
    assert report.cards[: len(CARDS)] == CARDS
    assert all(problem.row is None or problem.row > 10 for problem in report.problems)


@pytest.mark.parametrize(
    "row", ["#1 Fan,,1,Waves.,2", "Sum,,2,Adds up.", "Total Recall,,1", "Action?"]
)
def test_a_card_that_lacks_its_kind_is_not_taken_for_a_note(row):
    assert [(p.row, p.column) for p in check_deck(with_rows(row)).problems] == [(11, "kind")]


def test_a_column_that_may_have_been_meant_is_named(lunchtable):
    more = as_csv([[*HEADER[:-1], "Artist"], *([*row[:-1], "Al"] for row in ROWS)])
    assert "Columns that were not read: Artist" in lunchtable("deck", "check", "-", stdin=more).out
    assert "Artist" not in lunchtable("deck", "check", "-", "--json", stdin=more).out
    assert check_deck(as_csv([[*HEADER, "Artist"], *ROWS])).ignored == ()


@pytest.mark.parametrize(
    "titles",
    [
        "Flavour,Rules text",
        "Joke,What it does",
        "Flavor text,Card text",
        "Text,Ability",
        "Quote,Text",
    ],
)
def test_of_two_columns_of_words_the_rule_is_not_left_out(titles):
    rows = f"name,kind,copies,{titles}\nSock,collectible,9,Warm.,Worth 2 points\n"
    rows += "Nap,action,1,Zzz.,Go again"
    sock, nap = read_deck(rows).cards
    assert (sock.points, sock.text, nap.effect, nap.text) == (2, "Warm.", "you gain 1 turn", "Zzz.")


@pytest.mark.parametrize("column", [*HEADER[:8], "all of those"])
def test_a_column_with_a_title_of_its_own_is_known_by_what_it_holds(column):
    unknown = HEADER[:8] if column == "all of those" else [column]
    titles = [f"Zz{at}" if title in unknown else title for at, title in enumerate(HEADER)]
    report = check_deck(as_csv([titles, *ROWS]))
    assert report.deck().cards == CARDS
    told = [title for title in unknown if title not in ("kind", "monster")]  # those leave no doubt
    assert [note[:16] for note in report.notes] == [
        f"The column “Zz{HEADER.index(t)}”" for t in told
    ]


def test_a_rule_is_not_left_out_whichever_column_it_is_in():
    rows = "name,kind,copies,text,effect,Notes\nSock,collectible,9,Warm.,,Worth 2 points\n"
    rows += "Hat,collectible,1,Tall.,,+1 to your rolls\nNap,action,1,Zzz.,Go again,Was 2 turns"
    sock, hat, nap = check_deck(rows).readings
    assert (sock.card.points, sock.card.text, nap.card.text) == (2, "Warm.", "Zzz.")
    assert (hat.card.effect, len(hat.questions)) == ("by hand", 1)


@pytest.mark.parametrize(
    "rows",
    [
        "name,points,hp\nCOLLECTIBLES\nMug,2\nHat\nCup\nMonsters (beat them):\nAl,3,20",
        "Collectibles\nname,points\nMug,2\nHat\nCup\n\nMonsters\nname,hp,points\nAl,20,3",
        "kind,name,points,hp\ncollectible,Mug,2\n,Hat\n,Cup\n,Pen\nmonster,Al,3,20",
        "name,kind,points\nMug,collectible,2\nname,kind,hp,points\nAl,monster,20,3",
    ],
)
def test_cards_may_come_in_groups_with_a_heading_or_a_header_each(rows):
    mug, *others, al = check_deck(rows).cards
    assert (mug.name, mug.points, al.name, al.hp, al.points) == ("Mug", 2, "Al", 20, 3)
    assert {card.kind for card in (mug, *others)} == {"collectible"}


def test_a_card_with_an_empty_sounding_name_is_no_heading():
    assert [card.name for card in check_deck("kind,name\naction,No\nphobia,X").cards] == ["No", "X"]


def test_words_in_a_column_that_was_guessed_at_are_asked_about():
    report = check_deck("name,kind,Worth\nA,collectible,2\nB,collectible,3\nC,collectible,varies")
    assert [(card.name, "“varies”" in asked.ask) for card, asked in report.questions] == [
        ("C", True)
    ]


def test_as_above_means_the_cell_above():
    rows = "name,kind,effect\nA,action,Go again\nB,ditto,As above\nDitto,action,ditto"
    assert [card.effect for card in check_deck(rows).cards] == ["you gain 1 turn"] * 3


def test_a_sentence_by_itself_is_passed_over_and_its_owner_told():
    report = check_deck(with_rows("Print these on thick paper"))
    assert (report.deck().cards, report.notes[0][:22]) == (CARDS, "Row 11, “Print these o")


def test_a_guess_at_a_column_never_keeps_a_deck_from_being_played():
    rows = [["name", "kind", "Rarity"], ["Badge", "badge", "3"], ["Al", "phobia", "5"]]
    for count in 9, 900:
        assert read_deck(as_csv(rows + [["Mug", "collectible", "5"]] * count)).total <= 2000


def test_a_column_for_strength_holds_each_kinds_own_number():
    rows = "name,kind,copies,strength\nA,collect,7,2 points\nB,inspo,1,3\nC,bully,1,17 HP"
    sock, hug, bully = read_deck(rows).cards
    assert (sock.points, hug.removes, bully.hp) == (2, 3, 17)


def test_a_column_for_value_gives_points_and_makes_no_problem():
    report = check_deck("name,kind,copies,Value\nA,collectible,7,3\nB,phobia,1,2\nC,badge,1,$4")
    assert [card.points for card in report.deck().cards] == [3, None, 1]
    assert "“Value” was read as points" in report.notes[0]


def test_a_comma_that_pushes_only_blanks_past_the_header_is_named_if_it_matters():
    rows = "Lanyard,collectible,Opens one door, sometimes.,1,\nMug,collectible,Hot.,1,,,"
    report = check_deck(f"name,kind,text,points,hp\n{rows}")
    assert [any("more cells" in note for note in it.notes) for it in report.drafts] == [True, False]

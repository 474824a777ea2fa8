"""A deck's pictures, beside its sheet or in a zip with it."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from pypdf import PdfReader

from lunchtable.engine import BadInput
from lunchtable.games.nerds_unite.decks import check_deck
from lunchtable.games.nerds_unite.decks.files.folders import PictureFiles
from lunchtable.games.nerds_unite.pictures import picture
from lunchtable.kit.pictures import photo_path, reencode
from tests.support.photos import phone_photo

PHOTO = phone_photo()
KEPT = photo_path(reencode(PHOTO))


def sheet(*pictures):
    rows = [f"Card {n},collectible,7,{cell}" for n, cell in enumerate(pictures)]
    return "\n".join(["name,kind,copies,picture", *rows]).encode()


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_picture_is_an_emoji_or_a_drawing_and_any_other_cell_is_only_noted():
    report = check_deck(sheet("🐈", "Retired d20", "", "a sketch of Al", "cat.jpg"))
    assert list(map(picture, report.deck().faces[:5])) == [
        *("emoji/f09f9088.svg", "art/cards/retired-d20.svg"),
        *["art/collectible.svg"] * 3,
    ]
    assert [len(each.notes) for each in report.readings] == [0, 0, 0, 1, 1]


def test_a_zip_is_read_as_a_mac_or_windows_makes_it():
    files = {
        "Party/cards.csv": sheet("Photos\\cat.JPG", "notes.png"),
        "Party/photos/Cat.jpg": PHOTO,
        "Party/notes.png": b"words",
        "__MACOSX/Party/._cards.csv": b"\0",
    }
    report = check_deck(zipped(files))
    assert [card.picture for card in report.deck().cards] == [KEPT, ""]
    assert "not a picture" in report.warnings[0]


def test_a_file_that_only_claims_to_be_ours_is_encoded_again():
    claimed = photo_path(PHOTO)
    file = zipped({"deck.csv": sheet(claimed), claimed: PHOTO})
    assert list(check_deck(file, pictures=PictureFiles(is_ours=lambda _: False)).photos) == [KEPT]


@pytest.mark.parametrize(
    ("files", "why"),
    [({"a.csv": sheet(), "b.csv": sheet()}, "one sheet"), ({"a.csv": bytes(3_000_000)}, "2 MB")],
)
def test_a_zip_that_is_not_one_deck_is_refused(files, why):
    with pytest.raises(BadInput, match=why):
        check_deck(zipped(files))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deck").mkdir()
    (tmp_path / "deck" / "cat.jpg").write_bytes(PHOTO)
    return tmp_path / "deck"


def test_a_cell_reaches_nothing_outside_the_decks_folder(folder, lunchtable):
    (outside := folder.parent / "private.jpg").write_bytes(PHOTO)
    (folder / "link.jpg").symlink_to(outside)
    cells = "cat.jpg", "../private.jpg", "..\\private.jpg", outside, "link.jpg"
    (folder / "deck.csv").write_bytes(sheet(*cells))
    cards = lunchtable("deck", "check", folder / "deck.csv", "--json").json["cards"]
    assert [card["picture"] for card in cards] == [KEPT, "", "", "", ""]


@pytest.mark.parametrize("deck", ["deck.csv", "deck.zip"])
def test_a_file_name_is_enough_unless_two_folders_have_it(tmp_path, lunchtable, deck):
    files = {"deck.csv": sheet("mug[1].jpg", "dog.jpg", "gone.jpg")}
    files |= dict.fromkeys(["photos/mug[1].jpg", "photos/dog.jpg", "old/dog.jpg"], PHOTO)
    (tmp_path / "deck.zip").write_bytes(zipped(files))
    ZipFile(tmp_path / "deck.zip").extractall(tmp_path)
    cards = lunchtable("deck", "check", tmp_path / deck, "--json").json["cards"]
    assert [card["picture"] for card in cards] == [KEPT, "", ""]
    said = " ".join(lunchtable("deck", "check", tmp_path / deck).out.split())
    assert "“old/dog.jpg” or “photos/dog.jpg”" in said
    assert "“gone.jpg”, is missing" in said


def test_a_zip_reads_back_the_same_and_prints_its_photos(folder, lunchtable):
    (folder / "deck.csv").write_bytes(sheet("cat.jpg", "retired-d20"))
    first, second, pdf = (folder.parent / name for name in ("a.zip", "b.zip", "c.pdf"))
    for source, target in (folder / "deck.csv", first), (first, second):
        assert lunchtable("deck", "export", source, "-o", target).err == ""
    assert check_deck(second.read_bytes()) == check_deck(first.read_bytes())
    assert ZipFile(second).read(KEPT) == reencode(PHOTO)
    assert "Only a zip" in lunchtable("deck", "export", second).err
    assert lunchtable("deck", "print", second, "-o", pdf).code == 0
    assert [each.image.size for each in PdfReader(pdf).pages[0].images] == [(300, 300)]


@pytest.mark.parametrize("command", ["check", "check --json", "export", "print"])
def test_a_sheet_that_was_downloaded_without_its_photo_says_so(folder, lunchtable, command):
    (folder / "deck.csv").write_bytes(sheet(KEPT))
    output = [] if "check" in command else ["-o", folder / "out.zip"]
    ran = lunchtable("deck", *command.split(), folder / "deck.csv", *output)
    assert (ran.code, "not found. Only a deck's zip" in ran.out + ran.err) == (0, True)


@pytest.mark.parametrize(
    ("is_ours", "cell", "warnings"),
    [(None, KEPT, 1), (lambda _: True, KEPT, 0), (lambda _: False, "", 1)],
)
def test_only_a_server_that_has_a_photo_needs_no_file_of_it(is_ours, cell, warnings):
    report = check_deck(sheet(KEPT), pictures=PictureFiles(is_ours=is_ours))
    assert (report.cards[0].picture, len(report.warnings)) == (cell, warnings)

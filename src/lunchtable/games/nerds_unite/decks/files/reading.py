"""From the bytes of a file to a deck, or to everything that is wrong with it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice

from msgspec.structs import replace

from lunchtable.engine import BadInput
from lunchtable.kit.decoding import decode, guess_warning, likely_readings
from lunchtable.kit.english import listed
from lunchtable.kit.pages import NamedFile

from ...rules.cards import LENGTHS, MAX_CARDS, Card, Deck, deck_problems
from ..cards import names_in, read_card
from .contents import with_other_columns
from .delimited import read_delimited
from .folders import Folder, PictureFiles, unzipped
from .header import CardTable, Header, find_tables
from .report import Problem, Report
from .rows import as_draft, card_rows, note_on_width, read_row, with_dittos
from .sheets import MAX_BYTES, Row, too_big

_MAX_READINGS = 30
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_deck(data: bytes | str) -> Deck:
    """The deck in a CSV, TSV, xlsx, ods or zip file. `BadInput` lists every problem, one a line."""
    return check_deck(data).deck()


def notes_on(data: bytes) -> tuple[str, ...]:
    """How a usable file may have been misread. For any other, `read_deck`'s error says so."""
    try:
        report = check_deck(data)
    except BadInput:
        return ()
    return () if report.problems else tuple(report.warnings)


def check_deck(
    data: bytes | str, encoding: str | None = None, pictures: PictureFiles | None = None
) -> Report:
    """What a file holds. Raises `BadInput` only if it is no table of cards at all."""
    file = data if isinstance(data, NamedFile) else NamedFile()
    pictures = pictures or PictureFiles()
    data, pictures.folder = _zipped(data) or (data, pictures.folder)
    tables = _tables(data, encoding or file.encoding)
    notes = [note for table in tables for note in table.sheet.notes]
    rows = _with_every_column(list(islice(_rows(tables, notes), MAX_CARDS + 1)))
    every = [*(table.header for table in tables), *(header for header, _ in rows)]
    headers = {(header.sheet, header.row.number): header for header in every}.values()
    problems = [problem for header in headers for problem in header.problems]
    typed = list(accumulate((header.cells(row) for header, row in rows[:MAX_CARDS]), with_dittos))
    names = names_in(typed)
    guessed, sound, drafts = [], [], []
    for (header, row), cells in zip(rows, typed, strict=False):
        note = ""
        if "picture" in cells:
            cells["picture"], note = pictures.resolve(cells["picture"])
        reading, faults = read_row(header, row, cells, names)
        note = f"{note} {note_on_width(header, row, reading)}".strip()
        reading = replace(reading, notes=(*reading.notes, note)) if note else reading
        drafts.append(as_draft(header, row, cells, note))
        guessed.append(reading.card)
        problems += [replace(fault, card=_one_line(reading.card.name) or None) for fault in faults]
        if not (faults or reading.problems):
            sound.append(reading)
    for header, row in rows[MAX_CARDS:]:
        message = f"A deck has at most {MAX_CARDS:,} cards. Remove the rows from here on."
        problems.append(Problem(message, row.number, sheet=header.sheet))
    _check_one_deck([(header, card) for (header, _), card in zip(rows, guessed, strict=False)])
    # What the deck lacks cannot be told until these are known.
    if not any(problem.column in ("kind", "copies", None) for problem in problems):
        problems += map(Problem, deck_problems(guessed))
    notes += dict.fromkeys(note for header in headers for note in header.notes)
    notes += _hidden_row_notes([row.number for _, row in rows if row.hidden])
    ignored = dict.fromkeys(title for header in headers for title in header.ignored)
    return Report(
        tuple(sound),
        tuple(problems),
        tuple(ignored),
        tuple(notes),
        name_from(file.name),
        pictures.photos,
        tuple(drafts) if len(rows) <= MAX_CARDS else (),
    )


def text_file_in(data: bytes) -> bytes:
    """The file itself, or the sheet in a zip; or nothing, if that is a workbook."""
    sheet = zipped[0] if (zipped := _zipped(data)) else data
    return b"" if sheet.startswith((*_ZIP, _OLD_OFFICE)) else sheet


def _zipped(data: bytes | str) -> tuple[bytes, Folder] | None:
    return unzipped(data) if isinstance(data, bytes) and data.startswith(_ZIP) else None


def _rows(tables: Sequence[CardTable], notes: list[str]) -> Iterator[tuple[Header, Row]]:
    for _, header, rows in tables:
        yield from card_rows(header, rows, notes)


def _with_every_column(rows: Sequence[tuple[Header, Row]]) -> list[tuple[Header, Row]]:
    placed = []
    for _, group in groupby(rows, lambda each: (each[0].sheet, each[0].row.number)):
        cards = list(group)
        whole = with_other_columns(cards[0][0], [(top.kind_of(row), row) for top, row in cards])
        placed += [(replace(whole, kind=top.kind), row) for top, row in cards]
    return placed


def _check_one_deck(cards: Sequence[tuple[Header, Card]]) -> None:
    """Sheets that share a kind of card are more likely two decks, or two drafts, than one."""
    homes: dict[object, Header] = {}
    for header, card in cards:
        first = homes.setdefault((card.kind, card.monster, card.immediately), header)
        if first.sheet != header.sheet and not (first.kind and header.kind):
            raise BadInput(
                f"More than one sheet holds cards of one kind: “{first.sheet}”, “{header.sheet}”. "
                "Put the deck on one sheet, or on one for each kind, and hide or delete the others."
            )


def name_from(filename: str) -> str:
    """
    >>> name_from("Chess Club v1.2.XLSX")
    'Chess Club v1.2'
    """
    return _one_line(re.sub(r"\.(csv|tsv|txt|xlsx|ods|zip)$", "", filename, flags=re.IGNORECASE))


def _one_line(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name[:1000].split())))[: LENGTHS["name"]]


def _hidden_row_notes(rows: list[int]) -> Iterator[str]:
    advice = "To leave a card out, delete its row."
    if len(rows) == 1:
        yield f"Row {rows[0]} is hidden, but its card is in the deck. {advice}"
    elif rows:
        named = listed(rows if len(rows) <= 10 else [*rows[:9], f"{len(rows) - 9:,} more"])
        yield f"Rows {named} are hidden, but their cards are in the deck. {advice}"


def _tables(data: bytes | str, encoding: str | None) -> list[CardTable]:
    if len(data) > MAX_BYTES:
        raise too_big()
    if not data.strip():
        raise BadInput("This file is empty. The built-in deck is a good one to start from.")
    if isinstance(data, str):
        return find_tables(read_delimited(data))
    if data.startswith(_OLD_OFFICE):
        raise BadInput(
            "This is an old Excel file (xls), or a workbook with a password. "
            "Save it as xlsx, ods or CSV, with no password."
        )
    if data.startswith(_ZIP):
        # Every game reads the built-in deck, and few need the XML modules.
        from .workbooks import read_workbook

        return find_tables(read_workbook(data))
    text, warning = decode(data, encoding)
    if warning and not _holds_a_card(text):
        # A wrong guess turns a no-break space after every cell into a letter.
        for other, reading in readings_with_a_card(data):
            return find_tables(read_delimited(reading, guess_warning(reading, other)))
    return find_tables(read_delimited(text, warning))


def readings_with_a_card(data: bytes) -> Iterator[tuple[str, str]]:
    """Each likely encoding of a text file that is not Unicode, and its text, likeliest first."""
    readings = likely_readings(data, _MAX_READINGS).items() if len(data) <= MAX_BYTES else ()
    return ((encoding, text) for encoding, text in readings if _holds_a_card(text))


def _holds_a_card(text: str) -> bool:
    """Whether the header reads, and one of the first rows too."""
    try:
        first = islice(_rows(find_tables(read_delimited(text)), []), 5)
    except BadInput:
        return False
    return any(not (top.problems or read_card(top.cells(row)).problems) for top, row in first)

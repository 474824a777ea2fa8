"""From the bytes of a file to a deck, or to everything that is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from lunchtable.engine import BadInput
from lunchtable.kit.english import listed
from lunchtable.kit.pages import NamedFile

from ...rules.cards import LENGTHS, MAX_CARDS, Card, Deck, deck_problems
from ...rules.effects import counted_twice, parse_effect, read_effect
from .cells import as_typed
from .delimited import read_delimited
from .header import find_header
from .report import Problem, Report, Written
from .rows import card_rows, read_card
from .sheets import MAX_BYTES, Sheet, too_big

_MOST_WARNINGS = 10
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_deck(data: bytes | str) -> Deck:
    """The deck in a CSV, TSV, xlsx or ods file. `BadInput` lists every problem, one a line."""
    return check_deck(data).deck()


def notes_on(data: bytes) -> tuple[str, ...]:
    """How a usable file may have been misread. For any other, `read_deck`'s error says so."""
    try:
        report = check_deck(data)
    except BadInput:
        return ()
    return () if report.problems else report.notes


def check_deck(data: bytes | str) -> Report:
    """What a file holds. Raises `BadInput` only if it is no table of cards at all."""
    sheet, header, rows = find_header(_sheets(data))
    problems = list(header.problems)
    guessed: list[Card] = []
    sound: list[Card] = []
    hidden, written = [], {}
    for row in card_rows(header, rows):
        if len(guessed) == MAX_CARDS:
            message = f"A deck has at most {MAX_CARDS:,} cards. Remove the rows from here on."
            problems.append(Problem(message, row.number))
            break
        card, faults = read_card(header, row)
        guessed.append(card)
        if row.hidden:
            hidden.append(row.number)
        if faults:
            problems += [replace(fault, card=_one_line(card.name) or None) for fault in faults]
            continue
        if card.effect:
            words = as_typed(row.cells[header.places["effect"]])
            if (doubts := read_effect(words).notes) or words != card.effect:
                written[len(sound)] = Written(words, doubts)
            card = _worded(card, words)
        sound.append(card)
    # What the deck lacks cannot be told until these are known.
    if not any(problem.column in ("kind", "copies", None) for problem in problems):
        problems += map(Problem, deck_problems(guessed))
    notes = (*sheet.notes, *_on_hidden(hidden), *islice(_on_doubles(sound), _MOST_WARNINGS))
    name = name_from(data.name) if isinstance(data, NamedFile) else ""
    return Report(tuple(sound), tuple(problems), header.ignored, notes, written, name)


def name_from(filename: str) -> str:
    """
    >>> name_from("Chess Club v1.2.XLSX")
    'Chess Club v1.2'
    """
    return _one_line(re.sub(r"\.(csv|tsv|txt|xlsx|ods)$", "", filename, flags=re.IGNORECASE))


def _one_line(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name[:1000].split())))[: LENGTHS["name"]]


def _worded(card: Card, words: str) -> Card:
    """With its designer's words, unless they only dress the plain form differently."""
    if " ".join(words.split()).rstrip(".").casefold() == card.effect.casefold():
        return card
    return replace(card, wording="\n".join(" ".join(line.split()) for line in words.split("\n")))


def _on_doubles(cards: Iterable[Card]) -> Iterator[str]:
    for card in cards:
        yield from (f"Card “{card.name}”: {it}" for it in counted_twice(parse_effect(card.effect)))


def _on_hidden(rows: list[int]) -> Iterator[str]:
    advice = "To leave a card out, delete its row."
    if len(rows) == 1:
        yield f"Row {rows[0]} is hidden, but its card is in the deck. {advice}"
    elif rows:
        named = listed(rows if len(rows) <= 10 else [*rows[:9], f"{len(rows) - 9:,} more"])
        yield f"Rows {named} are hidden, but their cards are in the deck. {advice}"


def _sheets(data: bytes | str) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise too_big()
    if not data.strip():
        raise BadInput("This file is empty. The built-in deck is a good one to start from.")
    if isinstance(data, str):
        return read_delimited(data)
    if data.startswith(_OLD_OFFICE):
        raise BadInput(
            "This is an old Excel file (xls), or a workbook with a password. "
            "Save it as xlsx, ods or CSV, with no password."
        )
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        # Every game reads the built-in deck, and few need the zip and XML modules.
        from .workbooks import read_workbook

        return read_workbook(data)
    return read_delimited(data)

"""From the bytes of a file to a deck, or to everything that is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from lunchtable.engine import BadInput
from lunchtable.kit.english import listed
from lunchtable.kit.pages import NamedFile

from ...rules.cards import (
    BELONGS_TO,
    KINDS,
    LENGTHS,
    MAX_CARDS,
    MONSTERS,
    Card,
    Deck,
    card_problems,
    deck_problems,
)
from ...rules.effects import counted_twice, parse_effect, read_effect
from .cells import (
    KIND_WORDS,
    MONSTER_WORDS,
    as_typed,
    closest,
    is_filler,
    key,
    read_cell,
    says_nothing,
)
from .delimited import read_delimited
from .header import Header, find_header
from .report import Problem, Report, Written
from .sheets import MAX_BYTES, Row, Sheet, too_big

_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|sum)\b", re.IGNORECASE)
_PER = re.compile(r"\b(?:per|for every|for each)\b", re.IGNORECASE)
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
    sound: list[Card] = []
    guessed, hidden, written = [], [], {}
    for count, row in enumerate(_card_rows(header, rows), 1):
        if count > MAX_CARDS:
            message = f"A deck has at most {MAX_CARDS:,} cards. Remove the rows from here on."
            problems.append(Problem(message, row.number))
            break
        card, faults = _read_card(header, row)
        guessed.append(card)
        problems += [replace(fault, card=_one_line(card.name) or None) for fault in faults]
        if card.effect and not faults:
            words = as_typed(row.cells[header.places["effect"]])
            doubts = read_effect(words).notes
            if doubts or words != card.effect:
                written[len(sound)] = Written(words, doubts)
            card = _worded(card, words)
        sound += [] if faults else [card]
        hidden += [row.number] * row.hidden
    # What the deck lacks cannot be told until these are known.
    if not any(problem.column in ("kind", "copies", None) for problem in problems):
        problems += map(Problem, deck_problems(guessed))
    notes = (*sheet.notes, _on_hidden(hidden)) if hidden else sheet.notes
    notes += tuple(islice(_on_doubles(sound), _MOST_WARNINGS))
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


def _on_hidden(rows: list[int]) -> str:
    named = listed(rows if len(rows) <= 10 else [*rows[:9], f"{len(rows) - 9:,} more"])
    which = (
        f"Row {named} is hidden, but its card is"
        if len(rows) == 1
        else f"Rows {named} are hidden, but their cards are"
    )
    return f"{which} in the deck. To leave a card out, delete its row."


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


def _card_rows(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """All but unused rows, asides, and the header again on a later page."""
    for row in rows:
        ours = {name: row.cells[at] for name, at in header.places.items() if at in row.cells}
        unused = all(map(is_filler, ours.values()))
        if not (unused or header.is_repeated_by(row) or _is_aside(row, ours)):
            yield row


def _is_aside(row: Row, ours: dict[str, str]) -> bool:
    """A note, a total or a heading such as “Phobias”, but not a card that only lacks its kind."""
    first = next(iter(row.cells.values())).strip()
    if ours.get("kind", first).strip() != first and len(ours) > 1:
        return False
    others = [text for text in ours.values() if text.strip() != first]
    if first.startswith(("#", "```")):
        return not (others and first[1:2].isdigit())  # "#1 Fan" is a card
    if _TOTAL.search(first[:40]):
        only_figures = not any(map(str.isalpha, "".join(others)))
        return only_figures and key(_TOTAL.sub("", first[:40])) in ("", "card", "grand", "copie")
    return not others and key(first) in KIND_WORDS and not first.endswith("?")


def _read_card(header: Header, row: Row) -> tuple[Card, list[Problem]]:
    """The card, or the best guess at it, so that one mistake does not hide the next."""
    values: dict[str, Any] = {"name": ""}
    faults: dict[str, str] = {}
    cells = {column: row.cells.get(place, "") for column, place in header.places.items()}
    if kind_of_monster := MONSTER_WORDS.get(key(cells.get("kind", ""))):
        named = cells.get("monster", "")
        if not says_nothing(named) and MONSTER_WORDS.get(key(named)) != kind_of_monster:
            faults["monster"] = (
                f"The kind says that this is a {kind_of_monster}, and this cell says otherwise. "
                "Make the kind “monster”, or leave this blank."
            )
        cells |= {"kind": "monster", "monster": kind_of_monster}
    if header.places.get("name") in row.shared:
        faults["name"] = "This name is merged with the one above. Give each card one row."
    if len(halves := _PER.split(cells.get("points", ""), maxsplit=1)) == 2:
        cells["points"], cells["per"] = halves
    for column, text in cells.items():
        try:
            if (value := read_cell(column, text)) is not None:
                values[column] = value
        except BadInput as error:
            faults[column] = str(error)

    kind = values.pop("kind", None)
    if kind is None:
        faults.setdefault(
            "kind",
            f"Every card needs a kind: {', '.join(KINDS)}. If this row is a note, start it with #.",
        )
        kind = closest(cells.get("kind", ""), KIND_WORDS)
    for column, kinds in BELONGS_TO.items():
        # People fill the columns that do not apply with a 0, a dash or "n/a".
        filler = values.get(column) == 0 or says_nothing(cells.get(column, ""))
        unused = kind not in kinds or (column == "points" and values.get("monster") in MONSTERS)
        if unused and filler:
            faults.pop(column, None)
        if unused and (filler or kind is None):
            values.pop(column, None)
    card = Card(kind=kind or "phobia", **values)
    for column, problem in card_problems(card):
        faults.setdefault(column, problem)
    if "per" in faults:
        faults.setdefault("points", f"After “per”: {faults.pop('per')}")
    return card, _placed(header, row, faults)


def _placed(header: Header, row: Row, faults: dict[str, str]) -> list[Problem]:
    """A row's faults from left to right, but for a column whose absence has been reported."""
    said_once = {problem.column for problem in header.problems} - header.places.keys()
    problems = [
        header.problem(row, column, faults[column])
        for column in sorted(faults.keys() - said_once, key=lambda c: (header.places.get(c, 0), c))
    ]
    if header.row.width is not None and max(row.cells) >= header.row.width:
        message = (
            "This row has more cells than the header. "
            'Put "quotation marks" around any text that has the separator in it.'
        )
        problems.insert(0, Problem(message, row.number))
    return problems

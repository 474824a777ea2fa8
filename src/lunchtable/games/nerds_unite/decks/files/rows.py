"""Which rows of a sheet are cards, and the card that each describes."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lunchtable.engine import BadInput

from ...rules.cards import BELONGS_TO, KINDS, MONSTERS, Card, card_problems
from .cells import KIND_WORDS, MONSTER_WORDS, closest, is_filler, key, read_cell, says_nothing
from .header import Header
from .report import Problem
from .sheets import Row

_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|sum)\b", re.IGNORECASE)
_PER = re.compile(r"\b(?:per|for every|for each)\b", re.IGNORECASE)
_NO_KIND = f"Every card needs a kind: {', '.join(KINDS)}. If this row is a note, start it with #."


def card_rows(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """All but unused rows, asides, and the header again on a later page."""
    for row in rows:
        ours = {at: row.cells[at] for at in header.places.values() if at in row.cells}
        is_unused = all(map(is_filler, ours.values()))
        if not (is_unused or header.is_repeated_by(row) or _is_aside(header, row, ours)):
            yield row


def _is_aside(header: Header, row: Row, ours: dict[int, str]) -> bool:
    """A note, a total or a heading such as “Phobias”, but not a card that only lacks its kind."""
    start = min(row.cells)
    first, others = row.cells[start].strip(), {at: ours[at] for at in ours if at != start}
    if header.places.get("kind") in others and len(ours) > 1:
        return False
    if first.startswith(("#", "```")):
        return not (others and first[1:2].isdigit())  # "#1 Fan" is a card
    if _TOTAL.search(first[:40]):
        only_figures = not any(map(str.isalpha, "".join(others.values())))
        return only_figures and key(_TOTAL.sub("", first[:40])) in ("", "card", "grand", "copie")
    return not others and key(first) in KIND_WORDS and not first.endswith("?")


def read_card(header: Header, row: Row) -> tuple[Card, list[Problem]]:
    """The card, or the best guess at it, so that one mistake does not hide the next."""
    cells, faults = _cells(header, row)
    values: dict[str, Any] = {"name": ""}
    for column, text in cells.items():
        try:
            if text and (value := read_cell(column, text)) is not None:
                values[column] = value
        except BadInput as error:
            faults[column] = str(error)
    if (kind := values.pop("kind", None)) is None:
        faults.setdefault("kind", _NO_KIND)
        kind = closest(cells.get("kind", ""), KIND_WORDS)
    for column, kinds in BELONGS_TO.items():
        if kind in kinds and not (column == "points" and values.get("monster") in MONSTERS):
            continue
        # People fill the columns that do not apply with a 0, a dash or "n/a".
        if is_blank := values.get(column) == 0 or says_nothing(cells.get(column, "")):
            faults.pop(column, None)
        if is_blank or kind is None:
            values.pop(column, None)
    card = Card(kind=kind or "phobia", **values)  # a phobia needs no other column
    for column, problem in card_problems(card):
        faults.setdefault(column, problem)
    if "per" in faults:
        faults.setdefault("points", f"After “per”: {faults.pop('per')}")
    return card, _placed(header, row, faults)


def _cells(header: Header, row: Row) -> tuple[dict[str, str], dict[str, str]]:
    """The text for each attribute of a `Card`, and what is wrong with how it is laid out."""
    cells = {column: row.cells.get(place, "") for column, place in header.places.items()}
    faults = {}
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
    return cells, faults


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

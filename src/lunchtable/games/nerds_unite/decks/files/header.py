"""Finding the header row, and what each of its columns holds."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from lunchtable.engine import BadInput

from ...rules.cards import Card
from .cells import closest, key
from .report import Problem
from .sheets import Row, Sheet, column_letters

COLUMNS = tuple(field for field in Card.__struct_fields__ if field not in ("per", "wording"))
"""`per` shares the cell for points: "1 per 2". `wording` is what the cell for effect says."""

_REQUIRED = ("name", "kind")
_MAX_TITLE_ROWS = 50
_MAX_COLUMNS = 200
_MOST_IN_A_TITLE = 3
_NAMES = {key(column): column for column in COLUMNS}
_OTHER_NAMES = {
    key(other): column
    for column, others in {
        "name": ("card name", "title", "card"),
        "kind": ("type", "card type", "card kind", "category"),
        "copies": ("count", "quantity", "qty", "amount", "copy", "how many", "card count",
                   "number of copies", "no of copies", "of copies", "copies in deck"),
        "text": ("card text", "description", "desc", "rules text",
                 "flavour", "flavor", "flavour text", "flavor text"),
        "points": ("pts", "point value", "victory points", "vp"),
        "removes": ("strength", "phobias removed", "removes phobias"),
        "hp": ("hit points", "health", "monster hp"),
        "monster": ("monster kind", "monster type"),
        "effect": ("card effect",),
        "immediately": ("immediate", "play immediately", "play at once"),
    }.items()
    for other in others
}  # fmt: skip


class Header(Struct, frozen=True):
    row: Row
    places: dict[str, int]
    """Where each of our columns is, if the sheet has it."""
    problems: list[Problem]

    @property
    def ignored(self) -> tuple[str, ...]:
        """The titles of the other columns, while one of ours is absent and may be among them."""
        if len(self.places) == len(COLUMNS):
            return ()
        titles = islice(self.row.cells.items(), _MAX_COLUMNS)
        ours = self.places.values()
        return tuple(" ".join(title[:40].split()) for place, title in titles if place not in ours)

    def is_repeated_by(self, row: Row) -> bool:
        places = [self.places[column] for column in _REQUIRED if column in self.places]
        same = [key(row.cells.get(place, "")) == key(self.row.cells[place]) for place in places]
        return row.cells == self.row.cells or same.count(True) == len(_REQUIRED)

    def problem(self, row: Row, column: str, message: str) -> Problem:
        if column not in self.places:
            return Problem(f"{message} The header has no such column yet.", row.number, column)
        cell = f"{column_letters(self.places[column])}{row.number}"
        return Problem(message, row.number, column, cell)


def find_header(sheets: Sequence[Sheet]) -> tuple[Sheet, Header, Iterator[Row]]:
    """The one sheet that holds cards, its header, and the rows below it."""
    found = []
    for sheet in sheets:
        rows = iter(sheet.rows)
        top = list(islice(rows, _MAX_TITLE_ROWS))
        if header := _best_header(top):
            found.append((sheet, header, chain(top[top.index(header.row) + 1 :], rows)))
    if not found:
        raise BadInput(
            "No header row was found. Above the cards, a deck needs a row that names its columns: "
            f"“name” and “kind”, and any of {', '.join(COLUMNS[2:])}. "
            "The built-in deck is a good one to start from."
        )
    names = [f"“{one.name[:40]}”" for one, header, _ in found if one.name and _is_complete(header)]
    if len(names) > 1:
        raise BadInput(
            f"More than one sheet holds cards: {', '.join(names[:10])}. "
            "Put the deck on one sheet, and hide or delete the others."
        )
    return max(found, key=lambda one: _merit(one[1]))


def _best_header(rows: Sequence[Row]) -> Header | None:
    """A title such as “Name: Ada, Type: Expansion” gives way to a fuller header below it."""
    headers = []
    for header in filter(None, map(_read_header, rows)):
        headers.append(header)
        if len(header.places) > _MOST_IN_A_TITLE:
            break
    return max(headers, key=_merit, default=None)


def _merit(header: Header) -> tuple[bool, int]:
    return _is_complete(header), len(header.places)


def _is_complete(header: Header) -> bool:
    return all(column in header.places for column in _REQUIRED)


def _read_header(row: Row) -> Header | None:
    titles = {
        place: re.sub(r"\(.*\)|\[.*]", "", title[:100])
        for place, title in islice(row.cells.items(), _MAX_COLUMNS)
    }
    keys, header = {place: key(title) for place, title in titles.items()}, Header(row, {}, [])

    def complain(place: int, message: str) -> None:
        cell = f"{column_letters(place)}{row.number}"
        header.problems.append(Problem(message, row.number, titles[place].strip(), cell))

    for place, word in keys.items():
        if (column := _NAMES.get(word)) and header.places.setdefault(column, place) != place:
            complain(place, f"There are two “{column}” columns. Rename or remove one.")
    # Another name counts only where the usual one is absent: otherwise it is an extra column.
    for other, column in _OTHER_NAMES.items():
        if other in keys.values():
            header.places.setdefault(column, min(at for at in keys if keys[at] == other))
    if not header.places:
        return None
    for place, title in titles.items():
        absent = {word: column for word, column in _NAMES.items() if column not in header.places}
        if place not in header.places.values() and (column := closest(title, absent, 0.75)):
            header.places[column] = place
            complain(place, f"There is no such column. Did you mean “{column}”?")
    for column in _REQUIRED:
        if column not in header.places:
            header.problems.append(Problem("This column is missing. Add it.", row.number, column))
    return header if _is_complete(header) or len(header.places) >= 3 else None

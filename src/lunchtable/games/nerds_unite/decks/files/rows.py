"""Which rows of a sheet are cards, and the card that each describes."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from ...rules.cards import LENGTHS
from ..cards import CardReading, read_card
from ..cards.arranging import kind_and_details
from ..cards.cells import Unusable, is_filler, quoted, word_key
from .header import Header, heading_kind, is_a_header, read_header
from .report import Draft, Problem
from .sheets import Row

_MOST_REMARKS = 10
_TOO_WIDE = (
    "This row has more cells than the header. "
    'Put "quotation marks" around any text that has the separator in it.'
)
_DITTOS = ("ditto", "asabove", "sameasabove", "seeabove")
_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|sum)\b", re.IGNORECASE)


def card_rows(
    header: Header, rows: Iterable[Row], notes: list[str]
) -> Iterator[tuple[Header, Row]]:
    """Each card with the header that it comes under. A row that may be one is added to `notes`."""
    for row in rows:
        places = [at for column, at in header.columns.items() if column != "picture"]
        ours = {at: row.cells[at] for at in places if at in row.cells}
        own_kind = ours.get(header.columns.get("kind", -1), "")
        heading, name = heading_kind(row), ours.get(header.columns.get("name", -1))
        if heading and name in (None, heading):
            header = replace(header, kind=kind_and_details(heading)[0] or "")
        elif not kind_and_details(own_kind)[0] and is_a_header(row):
            header = _again(header, row)
        elif all(map(is_filler, ours.values())) or _is_comment(header, row, ours):
            continue
        elif _is_a_remark(header, row) and len(notes) < _MOST_REMARKS:
            said = quoted(next(iter(row.cells.values())))
            notes.append(f"Row {row.number}, {said}, has no kind, and was taken for a note.")
        else:
            if header.kinds_carry_on and own_kind:
                header = replace(header, kind=own_kind)
            yield header, row


def _again(header: Header, row: Row) -> Header:
    """The header may come again on a later page, or differ for the next kind of card."""
    titles = [{at: word_key(title) for at, title in it.cells.items()} for it in (row, header.row)]
    if titles[0].items() <= titles[1].items():
        return header
    return replace(read_header(row, header.kind), sheet=header.sheet)


def _is_a_remark(header: Header, row: Row) -> bool:
    """A sentence by itself, such as “Print these on thick paper”."""
    cell, *others = row.cells.values()
    could_be_a_card = header.kind and header.columns.get("name") in row.cells
    is_long = len(cell) > LENGTHS["name"] if could_be_a_card else len(cell[:100].split()) > 2
    return is_long and not others and not isinstance(cell, Unusable)


def _is_comment(header: Header, row: Row, ours: dict[int, str]) -> bool:
    """A note or a total, but not a card that only lacks its kind."""
    start = min(row.cells)
    first, others = row.cells[start].strip(), {at: ours[at] for at in ours if at != start}
    if header.columns.get("kind") in others and len(ours) > 1:
        return False
    if first.startswith(("#", "```")):
        return not (others and first[1:2].isdigit())  # "#1 Fan" is a card
    is_a_total = word_key(_TOTAL.sub("", first[:40])) in ("", "card", "grand", "copie")
    only_figures = not any(map(str.isalpha, "".join(others.values())))
    return bool(_TOTAL.search(first[:40])) and is_a_total and only_figures


def with_dittos(above: Mapping[str, str], cells: dict[str, str]) -> dict[str, str]:
    """A cell that says "as above" is the one above it."""
    dittos = (at for at, cell in cells.items() if at != "name" and word_key(cell) in _DITTOS)
    return cells | {column: above.get(column, "") for column in dittos}


def as_draft(header: Header, row: Row, cells: Mapping[str, str], note: str) -> Draft:
    """What the editor opens, with a note of anything that its cells alone would not show."""
    kept = {column: "" if isinstance(cell, Unusable) else cell for column, cell in cells.items()}
    faults = {at: f"It held {cell}." for at, cell in cells.items() if isinstance(cell, Unusable)}
    if _is_too_wide(header, row):
        place, last = max((place, column) for column, place in header.columns.items())
        kept[last] = ",".join(cell for at, cell in row.cells.items() if at >= place)
    name = " ".join(kept.get("name", "")[: LENGTHS["name"]].split()) or None
    problems = [Problem(note, row.number, sheet=header.sheet)] if note else []
    problems += _located(header, row, faults)
    return Draft(kept, tuple(str(replace(problem, card=name)) for problem in problems))


def _is_too_wide(header: Header, row: Row) -> bool:
    return header.row.width is not None and max(row.cells) >= header.row.width


def note_on_width(header: Header, row: Row, reading: CardReading) -> str:
    """Extra blank cells are harmless, but in a row that reads badly they suggest a stray comma."""
    has_spare = (row.width or 0) > (header.row.width or 0) and not _is_too_wide(header, row)
    return _TOO_WIDE if has_spare and (reading.problems or reading.questions) else ""


def read_row(
    header: Header, row: Row, cells: Mapping[str, str], names: Collection[str]
) -> tuple[CardReading, list[Problem]]:
    reading = read_card(cells, names)
    return reading, _located(header, row, dict(reading.problems))


def _located(header: Header, row: Row, faults: dict[str, str]) -> list[Problem]:
    """A row's faults from left to right, but for a column whose absence has been reported."""
    if header.columns.get("name") in row.merged_down:
        faults["name"] = "This name is merged with the one above. Give each card one row."
    said_once = {problem.column for problem in header.problems} - header.columns.keys()
    problems = [
        header.problem(row, column, faults[column])
        for column in sorted(faults.keys() - said_once, key=lambda c: (header.columns.get(c, 0), c))
    ]
    if _is_too_wide(header, row):
        problems.insert(0, Problem(_TOO_WIDE, row.number, sheet=header.sheet))
    return problems

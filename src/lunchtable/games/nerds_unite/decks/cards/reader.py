"""One card, from its cells and back to them."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from lunchtable.engine import BadInput
from lunchtable.kit.pictures import EMOJI, PHOTO

from ...pictures import drawing_called
from ...rules.cards import (
    BELONGS_TO,
    KINDS,
    LENGTHS,
    MONSTERS,
    NO_RULE,
    Card,
    card_problems,
    face_of,
)
from ...wording.cards import reading
from .arranging import arranged
from .cells import COLUMNS, KIND_WORDS, PICTURE_FILE, closest, is_blank_mark, quoted, read_cell
from .questions import Question, about_the_cells
from .rule import RuleReader

__all__ = ["CardReading", "Question", "cells_of", "names_in", "read_card"]

_PER = re.compile(r"\b(?:per|for every|for each)\b", re.IGNORECASE)
_NO_KIND = f"Every card needs a kind: {', '.join(KINDS)}. If this row is a note, start it with #."


class CardReading(Struct, frozen=True):
    card: Card
    """With problems, it is only the best guess, so that one mistake does not hide the next."""
    problems: dict[str, str] = {}
    """By column, what keeps the card out of a deck."""
    questions: tuple[Question, ...] = ()
    """For the owner, before all else. The card can be played meanwhile."""
    notes: tuple[str, ...] = ()
    """Such as why it is played by hand."""

    @property
    def english(self) -> str:
        """What the game will do with it."""
        return "" if self.problems else reading(face_of(self.card))


def read_card(cells: Mapping[str, str], names: Collection[str] = ()) -> CardReading:
    """The card in these cells, by column.

    Leave out "effect" only for a file that has no such column: its actions' texts are then rules.
    `names` is `names_in` the rest of the deck.

    >>> read_card({"name": "Nap", "kind": "action", "text": "Zzz. Skip a go."}).english
    'Miss a turn.'
    """
    cells = arranged(cells)
    asked: list[Question] = []
    reading = _read(cells, names)
    while (
        question := about_the_cells(cells, reading.card, reading.problems)
    ) and question not in asked:
        asked.append(question)
        cells = arranged(cells | question.assumed)
        reading = _read(cells, names)
    return replace(reading, questions=(*asked, *reading.questions))


def _read(given: Mapping[str, str], names: Collection[str]) -> CardReading:
    """With no guess at any cell."""
    cells, problems = dict(given), {}
    if len(halves := _PER.split(cells.get("points", ""), maxsplit=1)) == 2:
        cells["points"], cells["per"] = halves
    picture, unknown = _read_picture(cells.pop("picture", ""))
    values: dict[str, Any] = {"name": "", "picture": picture}
    for column, text in cells.items():
        try:
            if text and (value := read_cell(column, text)) is not None:
                values[column] = value
        except BadInput as error:
            problems[column] = str(error)
    if (kind := values.pop("kind", None)) is None:
        problems.setdefault("kind", _NO_KIND)
        kind = closest(cells.get("kind", ""), KIND_WORDS)
    for column in _unused(kind, values.get("monster")):
        # People fill the columns that do not apply with a 0, a dash or "n/a".
        if is_blank := values.get(column) == 0 or is_blank_mark(cells.get(column, "")):
            problems.pop(column, None)
        if is_blank or kind is None:
            values.pop(column, None)

    effect = values.pop("effect", "" if "effect" in cells else None)
    rule = RuleReader(kind or "phobia", values, names)  # a phobia needs no other column
    if len(effect or "") > (most := LENGTHS["wording"]):
        problems["effect"] = f"This has {len(effect):,} characters, and the most is {most}."
    elif kind and len(values.get("text", "")) <= LENGTHS["text"]:
        rule.read(effect)
    if kind == "monster" and "points" in values and "monster" not in values:
        values["monster"] = values["name"].lower()[: LENGTHS["monster"]].strip()
    card = Card(kind=rule.kind, **values)
    for column, problem in card_problems(card):
        problems.setdefault("effect" if column == "wording" else column, problem)
    if "per" in problems:
        problems.setdefault("points", f"After “per”: {problems.pop('per')}")
    return CardReading(card, problems, tuple(rule.questions), (*rule.notes, *unknown))


def _unused(kind: str | None, monster: str | None) -> list[str]:
    unused = [column for column, kinds in BELONGS_TO.items() if kind not in kinds]
    return unused + ["points"] * (monster in MONSTERS)


def names_in(deck: Iterable[Mapping[str, str]]) -> frozenset[str]:
    """Of its cards and kinds of monster. A question that mentions one is not about real life."""
    names = (cells.get(column, "") for cells in deck for column in ("name", "monster"))
    return frozenset(name[:100].strip().casefold().removeprefix("the ") for name in names) - {""}


def cells_of(card: Card, names: Collection[str] = ()) -> dict[str, str]:
    """Cells that read back as this card: in its owner's words, unless those now mean otherwise."""
    values = asdict(card) | {"immediately": "yes" if card.immediately else ""}
    if card.per and card.points is not None:
        values["points"] = f"{card.points} per {card.per}"
    cells = {column: "" if values[column] is None else str(values[column]) for column in COLUMNS}
    cells["effect"] = ""
    if not card.immediately and read_card(cells, names).card.immediately:
        cells["immediately"] = "no"
    from_text = read_card(cells, names)
    if from_text.card == card and (card.effect != "by hand" or from_text.questions):
        return cells
    cells["effect"] = card.wording
    if not card.wording or replace(read_card(cells, names).card, wording=card.wording) != card:
        cells["effect"] = card.effect or NO_RULE[0]
    return cells


def _read_picture(cell: str) -> tuple[str, tuple[str, ...]]:
    """Any other cell is only noted, since a deck can be played without its pictures."""
    cell = cell.strip()
    if PHOTO.fullmatch(cell) or EMOJI.fullmatch(cell):
        return cell, ()
    if (drawing := drawing_called(cell[:200])) or is_blank_mark(cell):
        return drawing, ()
    if PICTURE_FILE.search(cell):
        why = "is missing. Add it to the card, or zip it with the sheet."
    else:
        why = "is not one emoji, a drawing of ours or a photo’s whole file name, such as cat.jpg."
    return "", (f"Its picture, {quoted(cell)}, {why}",)

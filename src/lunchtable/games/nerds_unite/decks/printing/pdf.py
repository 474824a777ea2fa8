"""A deck as a PDF, if the libraries for that are installed."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from lunchtable.engine import BadInput

from ...rules.cards import Deck

Paper = Literal["a4", "letter"]

_MAX_NAMED = 20


class Printed(Struct, frozen=True):
    pdf: bytes
    warnings: list[str]
    """Each character that could not be drawn, and a card that has it."""


def print_deck(deck: Deck, paper: Paper = "a4", *, backs: bool = False) -> Printed:
    try:
        from .layout import lay_out
    except ImportError:
        raise BadInput(
            "Printing needs lunchtable's “print” extra, which brings fpdf2 and a font. In your "
            'clone, with the Python that runs lunchtable, run: python -m pip install ".[print]"'
        ) from None
    faces = [deck.faces[row] for row, card in enumerate(deck.cards) for _ in range(card.copies)]
    pdf, missing = lay_out(faces, paper, backs=backs)
    return Printed(pdf, _warnings(deck, missing))


def _warnings(deck: Deck, missing: Sequence[str]) -> list[str]:
    warnings = []
    for letter in missing[:_MAX_NAMED]:
        name = next((card.name for card in deck.cards if letter in card.name + card.text), "")
        code = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
        warnings.append(f"The font cannot draw {letter} ({code}), on the card “{name}”.")
    if rest := missing[_MAX_NAMED:]:
        warnings.append(f"Nor can it draw these: {' '.join(rest)}")
    return warnings

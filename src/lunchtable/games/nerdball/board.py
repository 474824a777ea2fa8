"""What the web board's template may call."""

from lunchtable.kit.english import counted

from .rules.state import SHEET_HEADINGS, Landed
from .rules.view import View
from .stage import farewell
from .wording.captions import (
    MEANINGS,
    OUTCOME_NAMES,
    REROLLED,
    announcement,
    cast_of,
    cast_on,
    casualty_name,
    gist,
    words_of,
)

__all__ = [
    "MEANINGS",
    "OUTCOME_NAMES",
    "REROLLED",
    "SHEET_HEADINGS",
    "announcement",
    "cast_of",
    "cast_on",
    "casualty_name",
    "counted",
    "farewell",
    "gist",
    "on_court",
    "words_of",
]


def on_court(view: View) -> Landed | None:
    """The dice to show: those waiting on a decision, or else the last to land."""
    return Landed(view.turn, view.clash, view.clash.outcome) if view.clash else view.latest

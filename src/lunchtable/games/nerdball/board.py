"""What the web board says about the throw in play."""

from .rules.state import SHEET_HEADINGS, Flashback, Landed
from .rules.view import View
from .wording.captions import (
    OUTCOME_NAMES,
    REROLLED,
    announcement,
    cast_of,
    casualty_name,
    gist,
    words_of,
)

__all__ = [
    "OUTCOME_NAMES",
    "REROLLED",
    "SHEET_HEADINGS",
    "announcement",
    "cast_of",
    "casualty_name",
    "fresh",
    "gist",
    "on_court",
    "words_of",
]


def on_court(view: View) -> Landed | None:
    """The dice to show: those waiting on a decision, or else the last to land."""
    return Landed(view.turn, view.clash, view.clash.outcome) if view.clash else view.latest


def fresh(view: View) -> Flashback | None:
    """The flashback that the last turn ended with, until the next roll."""
    if view.stage in ("picking", "closing") and view.latest:
        told = view.players[view.latest.turn.target].flashbacks
        return told[-1] if view.latest.outcome in ("miss", "hit") else None
    return None

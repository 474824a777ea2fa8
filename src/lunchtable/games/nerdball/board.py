"""What the web board says about the throw in play."""

from lunchtable.engine import Names
from lunchtable.games.nerdball.rules.dice import OUTCOME_NAMES, winning_side
from lunchtable.games.nerdball.rules.events import verdict
from lunchtable.games.nerdball.rules.moves import REROLLED
from lunchtable.games.nerdball.rules.state import SHEET_HEADINGS, Flashback, Landed
from lunchtable.games.nerdball.rules.view import View
from lunchtable.games.nerdball.wording import gist

__all__ = [
    "OUTCOME_NAMES",
    "REROLLED",
    "SHEET_HEADINGS",
    "announcement",
    "fresh",
    "gist",
    "on_court",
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


def announcement(view: View, names: Names) -> str:
    """What is happening now, as the gym teacher would announce it."""
    cast, who = view.cast(view.turn.target, names), names[view.turn.seat]
    mine = view.seat == view.turn.seat
    match view.stage:
        case "picking" if mine and view.turn.as_bully:
            return f"You are {cast.bully} now. Tap the die to throw at {cast.nerd}."
        case "picking" if mine:
            return f"Here comes a throw from {cast.bully}! Tap a die in the bowl."
        case "picking":
            return f"{cast.nerd} faces {cast.bully}. {who} rolls."
        case "tied":
            return "A tie! Tap a die to break it." if mine else f"{who} has a tie to break."
        case "rerolling":
            return "Keep it, or reroll?" if mine else f"{who} may reroll."
        case "naming":
            return "Someone is down!" if mine else f"{who} is seeing who was hit."
        case "remembering":
            return "It all comes back…" if mine else f"{who} is having a flashback."
    return verdict(winning_side(view.bowl, view.box))

"""What things are called, on the boards and in other sentences."""

from textwrap import shorten
from typing import NamedTuple

from lunchtable.engine import Names, Seat

from ..rules.dice import Clash, winning_side
from ..rules.state import Flashback
from ..rules.view import View

OUTCOME_NAMES = {"miss": "Miss", "catch": "Catch", "tie": "Tie", "hit": "Hit", "out": "Knockout"}
REROLLED = {"nerd": "the nerd die", "bully": "the bully die", "both": "both dice"}
VERDICTS = {
    "nerds": "The box is empty: the nerds win!",
    "bullies": "The bowl is empty: the bullies win.",
    "draw": "The bowl and the box are both empty: it is a draw.",
}


class Cast(NamedTuple):
    nerd: str
    bully: str
    nickname: str


def cast_of(view: View, seat: Seat, names: Names) -> Cast:
    """What to call one sheet's characters, even when the sheet is blank or hidden."""
    sheet = view.players[seat].sheet
    return Cast(sheet.nerd_name or names[seat], sheet.bully_name or "the bully", sheet.nickname)


def casualty_name(view: View, number: int) -> str:
    return view.casualties[number - 1].name or "a teammate"


def showing(clash: Clash) -> str:
    nerd, bully = clash.nerd, clash.bully
    return f"nerd {nerd.face} (d{nerd.sides}) against bully {bully.face} (d{bully.sides})"


def words_of(flashback: Flashback) -> str:
    return flashback.text or ("(veiled)" if flashback.veiled else "(no words)")


def gist(flashback: Flashback, width: int = 60) -> str:
    """Enough of a flashback to know it by."""
    short = shorten(words_of(flashback), width, placeholder="…")
    # One long word, or a script without spaces, would otherwise shorten to nothing.
    return short if short != "…" else f"{flashback.text[: width - 1]}…"


def announcement(view: View, names: Names) -> str:
    """What is happening now, as the gym teacher would announce it."""
    cast, who = cast_of(view, view.turn.target, names), names[view.turn.seat]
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
    return VERDICTS[winning_side(view.bowl, view.box)]

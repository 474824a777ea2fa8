"""What things are called, on the boards and in other sentences."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from lunchtable.engine import Names, Seat
from lunchtable.kit.text import isolated

from ..rules.dice import Clash
from ..rules.state import Casualty, Flashback, Sheet
from ..rules.view import View

OUTCOME_NAMES = {"miss": "Miss", "catch": "Catch", "tie": "Tie", "hit": "Hit", "out": "Knockout"}
MEANINGS = {
    "miss": "The nerd die is higher. Nobody loses a die, and there is a good flashback.",
    "hit": "The bully die is higher. The nerds lose their die, and there is a bad flashback.",
    "catch": "The bully die shows 1. The bullies lose it.",
    "out": "The nerd die shows 1, and is lost. That nerd is out, and plays for the bullies.",
    "tie": "Another nerd die decides, and a hit then costs both.",
}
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
    return cast_on(view.players[seat].sheet, names[seat])


def cast_on(sheet: Sheet, owner: str) -> Cast:
    """What to call a sheet's characters, even when it is blank or hidden."""
    called = sheet.nerd_name or owner, sheet.bully_name or "the bully", sheet.nickname
    return Cast(*map(isolated, called))


def casualty_name(casualties: Sequence[Casualty], number: int) -> str:
    return isolated(casualties[number - 1].name) or "a teammate"


def showing(clash: Clash) -> str:
    nerd, bully = clash.nerd, clash.bully
    return f"nerd {nerd.face} (d{nerd.sides}) against bully {bully.face} (d{bully.sides})"


def words_of(flashback: Flashback) -> str:
    return flashback.text or ("(veiled)" if flashback.veiled else "(no words)")


def gist(text: str, width: int = 60) -> str:
    """Enough of a text to know it by."""
    short = shorten(text, width, placeholder="…")
    # One long word, or a script without spaces, would otherwise shorten to nothing.
    return isolated(short if short != "…" else f"{text[: width - 1]}…")


def announcement(view: View, names: Names, asked: bool) -> str:
    """What is happening now. The roller is not `asked` while their real dice are being typed."""
    cast, who = cast_of(view, view.turn.target, names), names[view.turn.seat]
    match view.stage, asked:
        case "picking", True if view.turn.as_bully:
            return f"You play for the bullies now. As {cast.bully}, tap to throw at {cast.nerd}."
        case "picking", True:
            return f"Here comes {cast.bully}’s d{view.box[0]}! Tap a die to roll against it."
        case "picking", False:
            return f"{cast.nerd} faces {cast.bully}. {who} rolls."
        case "tied", _:
            return "A tie! Tap a die to break it." if asked else f"{who} has a tie to break."
        case "rerolling", _:
            return "Keep it, or reroll?" if asked else f"{who}’s roll is not final yet."
        case "naming", False:
            return f"{who} is seeing who was hit."
        case "remembering", False:
            return f"{who} is having a flashback."
    return ""

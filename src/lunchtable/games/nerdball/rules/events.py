"""What the log says. Players' own words stay out of it, so that they can be hidden."""

from lunchtable.engine import Event, Names, Seat
from lunchtable.games.nerdball.rules.dice import Clash, Outcome, Which
from lunchtable.games.nerdball.rules.moves import REROLLED
from lunchtable.games.nerdball.rules.state import Turn


def showing(clash: Clash) -> str:
    nerd, bully = clash.nerd, clash.bully
    return f"nerd {nerd.face} (d{nerd.sides}) against bully {bully.face} (d{bully.sides})"


def verdict(outcome: str) -> str:
    return {
        "nerds": "The box is empty: the nerds win!",
        "bullies": "The bowl is empty: the bullies win.",
        "draw": "The bowl and the box are both empty: it is a draw.",
    }[outcome]


class Introduced(Event, frozen=True, tag="introduced"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} introduces a nerd and a bully."


class Began(Event, frozen=True, tag="began"):
    first: Seat

    def sentence(self, names: Names) -> str:
        return f"The whistle blows. {names[self.first]} is drawn to go first."


class Rolled(Event, frozen=True, tag="rolled"):
    turn: Turn
    clash: Clash

    def sentence(self, names: Names) -> str:
        who = names[self.turn.seat]
        if self.clash.tie_break:
            return f"{who} rolls to break the tie: {showing(self.clash)}."
        if self.turn.as_bully:
            return f"{who} throws as {names[self.turn.target]}’s bully: {showing(self.clash)}."
        return f"{who} rolls: {showing(self.clash)}."


class Rerolled(Event, frozen=True, tag="rerolled"):
    turn: Turn
    flashback: int
    dice: Which
    clash: Clash

    def sentence(self, names: Names) -> str:
        kind = f"{names[self.turn.target]}’s bad" if self.turn.as_bully else "good"
        return (
            f"{names[self.turn.seat]} crosses out {kind} flashback {self.flashback} "
            f"to reroll {REROLLED[self.dice]}: {showing(self.clash)}."
        )


class Settled(Event, frozen=True, tag="settled"):
    turn: Turn
    clash: Clash
    outcome: Outcome
    bully_returns: bool = False

    def sentence(self, names: Names) -> str:
        lost = len(self.clash.nerds)
        match self.outcome:
            case "miss":
                return "The nerd die is higher, so the throw misses and the dice go back."
            case "catch":
                return "Caught! The bully die shows 1, so it is spent and the nerd die goes back."
            case "tie":
                return "A tie: another nerd die must settle it."
            case "out":
                cause = "The nerd die shows 1: a knockout."
            case "hit" if self.clash.outcome == "tie":
                cause = "A tie with nothing left in the bowl is a hit."
            case "hit":
                cause = "The bully die is higher: a hit."
        nerds = "The nerd die is lost" if lost == 1 else f"{lost} nerd dice are lost"
        bully = "goes back, by house rule" if self.bully_returns else "is spent"
        return f"{cause} {nerds}, and the bully die {bully}."


class Named(Event, frozen=True, tag="named"):
    turn: Turn
    casualty: int

    def sentence(self, names: Names) -> str:
        return f"{names[self.turn.seat]} names a nerd who was hit."


class KnockedOut(Event, frozen=True, tag="knocked-out"):
    seat: Seat
    ran_short: bool

    def sentence(self, names: Names) -> str:
        who = names[self.seat]
        why = "The bowl has too few dice for the other nerds, so " if self.ran_short else ""
        return f"{why}{who}’s nerd is out. {who} plays a bully from now on."


class Remembered(Event, frozen=True, tag="remembered"):
    turn: Turn
    flashback: int
    positive: bool
    veiled: bool

    def sentence(self, names: Names) -> str:
        verb = "veils" if self.veiled else "tells"
        mood = "good" if self.positive else "bad"
        sheet = f"{names[self.turn.target]}’s" if self.turn.as_bully else "their"
        return (
            f"{names[self.turn.seat]} {verb} a {mood} flashback, "
            f"number {self.flashback} on {sheet} sheet."
        )


class Ended(Event, frozen=True, tag="ended"):
    outcome: str

    def sentence(self, names: Names) -> str:
        return verdict(self.outcome)


class Signed(Event, frozen=True, tag="signed"):
    seat: Seat
    skipped: bool

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} {'skips the' if self.skipped else 'adds an'} epilogue."

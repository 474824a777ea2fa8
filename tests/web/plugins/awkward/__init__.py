"""A plug-in that behaves badly. Each seat names a number, and a house rule sets the bot's vice."""

import time
from typing import Annotated

from msgspec import Struct

from lunchtable.engine import Choice, Game, GameSpec, Move, Number, Options, Result, Text
from lunchtable.engine.muse import Muse

VICES = ("slow", "stuck", "failing", "cheating", "babbling", "speechless")
WHYS = ("Luck", "Habit", "Spite", "Primes")


class HouseRules(Options, frozen=True):
    vice: Annotated[str, Choice(label="Vice", choices=VICES)] = "slow"


class View(Struct, frozen=True):
    vice: str
    numbers: list[int]


class Name(Move, frozen=True, tag="name"):
    number: Annotated[int, Number(label="Number", min=1, max=9)] = 1
    why: Annotated[str, Text(label="Why", max_length=20, required=False)] = ""


class Numbers(Game):
    options: HouseRules
    numbers: list[int]

    @classmethod
    def start(cls, players, options, ctx):
        return cls(options, [0] * players)

    def waiting(self):
        return tuple(seat for seat, number in enumerate(self.numbers) if not number)

    def simultaneous(self):
        return True

    def moves(self, seat):
        return (Name(),) if seat in self.waiting() else ()

    def default(self, seat):
        return Name(2)

    def apply(self, seat, move, ctx):
        self.numbers[seat] = move.number

    def view(self, seat):
        return View(self.options.vice, self.numbers)

    def result(self):
        return Result("named", (0,))


def bot(view, moves, rng):
    time.sleep({"slow": 0.2, "stuck": 600}.get(view.vice, 0))
    chosen = {"slow": Name(7), "speechless": Name(7), "cheating": Name(99), "babbling": "seven"}
    return chosen[view.vice]


def narrator(view, move, names, rng):
    time.sleep(600 if view.vice == "speechless" else 0)
    return {"why": Muse.of(rng).deal("whys", WHYS)}


SPEC = GameSpec(
    name="awkward",
    title="Awkward",
    blurb="Name a number.",
    credit="Made for these tests.",
    package=__name__,
    game=Numbers,
    options=HouseRules,
    min_players=2,
    max_players=3,
    outcomes=("named",),
    bot=bot,
    narrator=narrator,
)

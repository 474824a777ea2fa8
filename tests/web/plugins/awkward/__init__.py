"""A plug-in that behaves badly. Each seat names a number, and a house rule sets the bot's vice."""

import time
from typing import Annotated

from msgspec import Struct

from lunchtable.engine import Choice, Game, GameSpec, Move, Number, Options, Result

VICES = ("slow", "stuck", "failing", "cheating", "babbling")


class HouseRules(Options, frozen=True):
    vice: Annotated[str, Choice(label="Vice", choices=VICES)] = "slow"


class View(Struct, frozen=True):
    vice: str
    numbers: list[int]


class Name(Move, frozen=True, tag="name"):
    number: Annotated[int, Number(label="Number", min=1, max=9)] = 1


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
    return {"slow": Name(7), "cheating": Name(99), "babbling": "seven"}[view.vice]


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
)

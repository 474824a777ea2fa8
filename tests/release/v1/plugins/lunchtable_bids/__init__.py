"""Sealed bids: all bid at once, then those who did not bid last cheer at once."""

from typing import Annotated

from msgspec import Struct

from lunchtable.engine import (
    Choice,
    Event,
    Game,
    GameSpec,
    Move,
    Number,
    Options,
    Result,
    Text,
)


class HouseRules(Options, frozen=True):
    prize: Annotated[int, Number(label="The prize", min=1, max=3)] = 2


class Bidding(Struct, tag="bidding"):
    left: list[int]


class Cheering(Struct, tag="cheering"):
    left: list[int]


class View(Struct, frozen=True):
    prize: int
    mine: int | None
    placed: int


class Bid(Move, frozen=True, tag="bid"):
    coins: Annotated[int, Number(label="Coins", min=1, max=9)] = 1
    boast: Annotated[str, Text(label="A boast", max_length=50, lines=1)] = ""


class Cheer(Move, frozen=True, tag="cheer"):
    loudness: int


class Shrug(Move, frozen=True, tag="shrug"):
    manner: Annotated[str, Choice(label="Manner", choices=("sadly", "gladly"))] = "sadly"


class Placed(Event, frozen=True, tag="placed"):
    seat: int
    coins: int

    def sentence(self, names):
        return f"{names[self.seat]} bids {self.coins} coins."

    def audience(self):
        return (self.seat,)

    def cover(self, names):
        return f"{names[self.seat]} seals a bid."


class Cheered(Event, frozen=True, tag="cheered"):
    seat: int
    echo: int

    def sentence(self, names):
        return f"{names[self.seat]} is heard."


class Bids(Game):
    options: HouseRules
    bids: list[int]
    phase: Bidding | Cheering

    @classmethod
    def start(cls, players, options, ctx):
        return cls(options, [0] * players, Bidding(list(range(players))))

    def waiting(self):
        return tuple(self.phase.left)

    def simultaneous(self):
        return True

    def moves(self, seat):
        if seat not in self.phase.left:
            return ()
        if isinstance(self.phase, Bidding):
            return (Bid(), Shrug())
        return (Cheer(1), Cheer(2), Cheer(3), Shrug())

    def apply(self, seat, move, ctx):
        self.phase.left.remove(seat)
        if isinstance(move, Bid):
            self.bids[seat] = move.coins
            ctx.emit(Placed(seat, move.coins), {"Boast": move.boast})
            if move.coins == 9:  # cannot be beaten: those who are left have a new question
                self.phase = Cheering(self.phase.left)
        else:
            ctx.emit(Cheered(seat, ctx.roll(6, "The echo")))
        if isinstance(self.phase, Bidding) and not self.phase.left:
            self.phase = Cheering([other for other in range(len(self.bids)) if other != seat])

    def view(self, seat):
        mine = None if seat is None else self.bids[seat]
        return View(self.options.prize, mine, sum(map(bool, self.bids)))

    def result(self):
        return Result("sold", (self.bids.index(max(self.bids)),))


SPEC = GameSpec(
    name="bids",
    title="Sealed Bids",
    blurb="The highest bid takes the prize.",
    credit="Made for these tests.",
    package=__name__,
    game=Bids,
    options=HouseRules,
    min_players=2,
    max_players=3,
    outcomes=("sold",),
    reason=lambda view, move, names: "It felt right.",
    narrator=lambda view, move, names, rng: {"boast": "Beat that."} if type(move) is Bid else {},
    hidden_hands=True,
)

"""The five rolls that each post leaves for the next, and what their faces are called."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Self

from msgspec import Meta, Struct

from lunchtable.engine import Context

from .field import End, Side

HOBBY_HORSE, BOOMERANG, PERIMETER, VORTEX, WICKETS, MALLET = range(1, 7)
BAG_FLAG, POEM, SECRET_BASE, COROLLARY = range(1, 5)
HEADS, TAILS = 1, 2

ACTIONS = {
    HOBBY_HORSE: "Hobby Horse",
    BOOMERANG: "Boomerang",
    PERIMETER: "Perimeter of Wisdom",
    VORTEX: "Vortex",
    WICKETS: "Wickets",
    MALLET: "Croquet Mallet",
}
RULES = {
    BAG_FLAG: "Bag Flag Zone",
    POEM: "Pernicious Poem Place",
    SECRET_BASE: "Secret Base",
    COROLLARY: "Corollary Zone",
}
COINS = {HEADS: "heads", TAILS: "tails"}
TOWARD: dict[int, End] = {HEADS: "Oogy", TAILS: "Boogy"}
CARRIERS: dict[int, Side] = {HEADS: "Hobbes", TAILS: "Calvin"}

Action = Annotated[int, Meta(ge=1, le=6)]
Rule = Annotated[int, Meta(ge=1, le=4)]
Coin = Annotated[int, Meta(ge=HEADS, le=TAILS)]


class Rolls(Struct, frozen=True, forbid_unknown_fields=True):
    action: Action
    rule: Rule
    distance: Annotated[int, Meta(ge=1, le=20)]
    direction: Coin
    possession: Coin

    @classmethod
    def roll(cls, ctx: Context) -> Self:
        return cls(
            ctx.roll(6, "Action"),
            ctx.roll(4, "Rule"),
            ctx.roll(20, "Distance"),
            ctx.roll(2, "Direction"),
            ctx.roll(2, "Possession"),
        )

    @property
    def toward(self) -> End:
        return TOWARD[self.direction]

    @property
    def carrier(self) -> Side:
        return CARRIERS[self.possession]


def every_roll() -> Iterator[Rolls]:
    """All 1,920 ways for the five to fall, which are equally likely."""
    return (Rolls(*faces) for faces in product(ACTIONS, RULES, range(1, 21), COINS, COINS))

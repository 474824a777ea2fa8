"""Which seats an effect's "who" means: for the rules, and for bots, which have only a view."""

from collections.abc import Collection
from typing import Literal, Protocol

from lunchtable.engine import Seat

from .effects import Who

Measure = Literal["points", "collectibles", "cards"]


class Table(Protocol):
    @property
    def clockwise(self) -> bool: ...

    def each(self, measure: Measure) -> list[int]:
        """How many each seat has."""


_RANKS: dict[Who, tuple[Measure, bool]] = {
    "leaders": ("points", True),
    "whoever is last": ("points", False),
    "whoever has the most collectibles": ("collectibles", True),
    "whoever has the fewest collectibles": ("collectibles", False),
    "whoever has the most cards": ("cards", True),
    "whoever has the fewest cards": ("cards", False),
}


def in_order(player: Seat, seats: int, clockwise: bool) -> list[Seat]:
    """
    >>> in_order(1, 4, clockwise=False)
    [1, 0, 3, 2]
    """
    if clockwise:
        return [*range(player, seats), *range(player)]
    return [*range(player, -1, -1), *range(seats - 1, player, -1)]


def whom(
    who: Who,
    table: Table,
    player: Seat,
    target: Seat | None = None,
    yes: Collection[Seat] = (),
    no: Collection[Seat] = (),
) -> list[Seat]:
    """In the order of play, from the card's player. `yes` and `no` are who answered so."""
    if who == "you":
        return [player]
    if who == "target":
        return [] if target is None else [target]
    seats = len(table.each("cards"))
    everyone = in_order(player, seats, table.clockwise)
    if who in _RANKS:
        measure, most = _RANKS[who]
        counts = table.each(measure)
        extreme = max(counts) if most else min(counts)
        return [seat for seat in everyone if counts[seat] == extreme]
    left, right = (player + 1) % seats, (player - 1) % seats
    meant: dict[Who, Collection[Seat]] = {
        "others": everyone[1:],
        "everyone": everyone,
        "the next player": [everyone[1]],
        "the previous player": [everyone[-1]],
        "your neighbours": [left, right],
        "the player on your left": [left],
        "the left": [left],
        "the player on your right": [right],
        "the right": [right],
        "anyone in red": yes,
        "whoever says yes": yes,
        "whoever says no": no,
    }
    return [seat for seat in everyone if seat in meant[who]]

"""The chances of one roll, computed rather than sampled."""

from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from .arithmetic import D20

_PLAIN_FACES = D20 - 2
"""A 1 or a 20 ends the roll, so only the faces from 2 to 19 are ever added up."""


class Chances(Struct, frozen=True):
    """How one attempt ends. All but `critical_hit`, which is part of `win`, add up to 1."""

    win: float
    critical_fail: float
    critical_hit: float
    standoff: float
    short: float


@lru_cache(maxsize=8192)
def attempt_odds(dice: int, hp: int, bonus: int = 0, *, equal_wins: bool = False) -> Chances:
    """The chances of one roll of `dice` d20s, with `bonus` added to the total.

    >>> attempt_odds(3, 30).win
    0.530375
    """
    totals = plain_totals(dice)
    rolls = D20**dice
    critical = (rolls - sum(totals)) // 2
    needed = hp - bonus
    equal = totals[needed] if 0 <= needed < len(totals) else 0
    above = sum(totals[max(needed + 1, 0) :])
    return Chances(
        win=(critical + above + (equal if equal_wins else 0)) / rolls,
        critical_fail=critical / rolls,
        critical_hit=critical / rolls,
        standoff=0.0 if equal_wins else equal / rolls,
        short=sum(totals[: max(needed, 0)]) / rolls,
    )


@lru_cache(maxsize=256)
def plain_totals(dice: int) -> tuple[int, ...]:
    """For each total, the number of ways to roll it with no 1 and no 20 on the way."""
    ways = [1]
    for _ in range(dice):
        # Each new total is the sum of a window of the old ones, from 2 to 19 places back.
        running = [0, *accumulate([0] * (D20 - 1) + ways + [0] * (D20 - 1))]
        ways = [running[at + _PLAIN_FACES] - running[at] for at in range(len(ways) + D20 - 1)]
    return tuple(ways)

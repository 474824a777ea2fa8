"""The odds of a battle, computed rather than sampled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from lunchtable.games.nerds_unite.rules.arithmetic import D20
from lunchtable.games.nerds_unite.rules.options import HouseRules
from lunchtable.kit.figures import Outlook

_PLAIN_FACES = D20 - 2
"""A 1 or a 20 ends the roll, so only the faces from 2 to 19 are ever added up."""

_TYPICAL_DICE = 3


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
    totals = _plain_totals(dice)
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


def victory_odds(
    fighters: Sequence[int], hp: int, *, equal_wins: bool = False, ones_end_it: bool = True
) -> float:
    """The chance that anyone beats the monster, given each fighter's number of dice in turn."""
    victory = 0.0
    standing = {hp: 1.0}
    for dice in fighters:
        rolls = D20**dice
        after: dict[int, float] = defaultdict(float)
        for left, reached in standing.items():
            chances = attempt_odds(dice, left, equal_wins=equal_wins)
            victory += reached * chances.win
            after[0] += reached * chances.standoff
            after[left] += 0.0 if ones_end_it else reached * chances.critical_fail
            for total, ways in enumerate(_plain_totals(dice)[:left]):
                after[left - total] += reached * (ways / rolls)
        standing = after
    return victory


def outlook(options: HouseRules, players: int) -> Iterator[Outlook]:
    """What the house rules for battles do to a fight with this deck's middling monster."""
    monsters = sorted(card.hp for card in options.deck.cards if card.hp for _ in range(card.copies))
    if not monsters:
        return
    hp, fighters = monsters[len(monsters) // 2], [_TYPICAL_DICE] * max(players, 2)
    for rule in ("everyone", "roller"):
        chance = victory_odds(
            fighters, hp, equal_wins=options.equal_total == "wins", ones_end_it=rule == "everyone"
        )
        battle = f"{len(fighters)} players with {_TYPICAL_DICE} dice each beat a {hp} HP monster"
        yield Outlook("criticals", rule, f"{battle} {chance:.1%} of the time.")
    for rule in ("standoff", "wins"):
        chance = attempt_odds(_TYPICAL_DICE, hp, equal_wins=rule == "wins").win
        roll = f"One roll of {_TYPICAL_DICE} dice beats {hp} HP"
        yield Outlook("equal_total", rule, f"{roll} {chance:.1%} of the time.")


@lru_cache(maxsize=256)
def _plain_totals(dice: int) -> tuple[int, ...]:
    """For each total, the number of ways to roll it with no 1 and no 20 on the way."""
    ways = [1]
    for _ in range(dice):
        # Each new total is the sum of a window of the old ones, from 2 to 19 places back.
        running = [0, *accumulate([0] * (D20 - 1) + ways + [0] * (D20 - 1))]
        ways = [running[at + _PLAIN_FACES] - running[at] for at in range(len(ways) + D20 - 1)]
    return tuple(ways)

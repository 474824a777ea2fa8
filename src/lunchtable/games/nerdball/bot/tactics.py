"""What a roll is worth to the player who made it, looking ahead to the end of the turn.

Dice won and lost are priced by the exact odds, on a scale where a catch is worth 1 more than a
hit that costs the bullies nothing. What those odds leave out has a flat price, tuned by simulation.
"""

from functools import lru_cache
from typing import NamedTuple

from ..odds import position_odds
from ..rules.dice import DiceRule, Which, bully_returns, faces, read
from ..rules.view import View

FLASHBACK = 0.2
KNOCKOUT = 1.2
"""A player who changes sides takes their rerolls along."""
SIDE = 0.002
"""Each side of a nerd die that is kept for later."""
LOOKAHEAD = 3
"""Rerolls in a row. More than this seldom changes a choice."""


class Stakes(NamedTuple):
    """All that a choice depends on. Counts include the dice of this throw."""

    players: int
    rule: DiceRule
    as_bully: bool
    target_in: bool
    flashbacks: int
    nerd_dice: int
    bully_dice: int
    tied: int
    """Nerd dice already at stake from ties."""
    nerd_sides: int
    bully_sides: int
    largest: int
    """The largest nerd die that is not already at stake."""


def stakes(view: View, nerd_sides: int, *, rolled: bool) -> Stakes:
    """The stakes of a throw with this nerd die, which may already have been `rolled`."""
    in_hand = len(view.clash.nerds) if view.clash else 0
    return Stakes(
        players=len(view.players),
        rule=view.options.dice,
        as_bully=view.turn.as_bully,
        target_in=not view.target.out,
        flashbacks=min(len(view.target.unspent(not view.turn.as_bully)), LOOKAHEAD),
        nerd_dice=len(view.bowl) + in_hand,
        bully_dice=len(view.box) + bool(in_hand),
        tied=in_hand - rolled,
        nerd_sides=nerd_sides,
        bully_sides=view.clash.bully.sides if view.clash else view.box[0],
        largest=max((nerd_sides, *view.bowl[-1:])),
    )


def standing(at: Stakes, nerd: int, bully: int) -> float:
    """The worth of keeping this pair of faces."""
    match read(nerd, bully, at.tied > 0):
        case "miss":
            return _miss(at)
        case "catch":
            return _shift(at, lost=0, spent=1)
        case "hit":
            return _hit(at, bully, at.tied + 1)
        case "out":
            knockout = KNOCKOUT * at.target_in * _urgency(at)
            return _loss(at, bully, 1) + (knockout if at.as_bully else -knockout)
        case "tie" if at.nerd_dice == at.tied + 1:
            return _hit(at, bully, at.tied + 1)
        case "tie":
            higher = max(at.largest - bully, 0) / at.largest
            return higher * _miss(at) + (1 - higher) * _hit(at, bully, at.tied + 2)


def rerolling(at: Stakes, nerd: int, bully: int) -> dict[Which, float]:
    """The worth of each reroll on offer, less the flashback that it costs."""
    if not at.flashbacks:
        return {}
    ahead, price = prospects(at._replace(flashbacks=at.flashbacks - 1)), _flashback(at)
    worths: dict[Which, float] = {"both": ahead.overall - price}
    if not at.as_bully:
        worths["nerd"] = ahead.given_bully[bully - 1] - price
        worths["bully"] = ahead.given_nerd[nerd - 1] - price
    return worths


class Prospects(NamedTuple):
    """The mean worth of a roll that is then played well: in all, and by the face of one die."""

    overall: float
    given_nerd: list[float]
    given_bully: list[float]


@lru_cache(maxsize=16384)
def prospects(at: Stakes) -> Prospects:
    rows = [
        [
            max((standing(at, nerd, bully), *rerolling(at, nerd, bully).values()))
            for bully in faces(at.bully_sides)
        ]
        for nerd in faces(at.nerd_sides)
    ]
    given_nerd = [sum(row) / at.bully_sides for row in rows]
    given_bully = [sum(column) / at.nerd_sides for column in zip(*rows, strict=True)]
    return Prospects(sum(given_nerd) / at.nerd_sides, given_nerd, given_bully)


def _miss(at: Stakes) -> float:
    """A miss moves no dice, but earns a nerd a flashback to spend."""
    return 0 if at.as_bully else _flashback(at)


def _hit(at: Stakes, face: int, lost: int) -> float:
    """A hit earns a bully a flashback to spend."""
    return _loss(at, face, lost) + (_flashback(at) if at.as_bully else 0)


def _loss(at: Stakes, face: int, lost: int) -> float:
    kept = SIDE * (at.largest - at.nerd_sides)
    return _shift(at, lost, spent=0 if bully_returns(at.rule, face) else 1) + kept


def _shift(at: Stakes, lost: int, spent: int) -> float:
    """The worth, to the roller's side, of the nerds losing `lost` dice and the bullies `spent`."""
    table = position_odds(at.players, at.rule)

    def lead(lost: int, spent: int) -> float:
        odds = table[at.nerd_dice - lost][at.bully_dice - spent]
        return odds.nerds - odds.bullies

    # In a game that is as good as decided, what is left of the difference is rounding error.
    scale = max(lead(0, 1) - lead(1, 0), 1e-12)
    gain = (lead(lost, spent) - lead(0, 0)) / scale
    return -gain if at.as_bully else gain


def _flashback(at: Stakes) -> float:
    return FLASHBACK * _urgency(at)


def _urgency(at: Stakes) -> float:
    """From 1 down toward 0, as the roller runs out of later turns to save anything for."""
    turns_left = min(at.nerd_dice, 2 * at.bully_dice) / at.players
    return min(turns_left / 3, 1)

"""Dice gathered into the sets that were rolled together."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec import Struct, structs

from . import marks as m
from .marks import COIN, COINS, SIDES, Die, Weight

_ORDER = {"action": 0, "rule": 1, "distance": 2, COIN: 3, "direction": 3, "possession": 3}
_FEWEST_DICE = 3


class _Apart(IntEnum):
    """What lies between two dice. Those that are closest are put together first."""

    NOTHING = 0
    PROSE = 1
    ORDER = 2
    STYLE = 3
    CLAIMS = 4
    SIGNATURE = 5


class RollSet(Struct):
    dice: list[Die]
    first: int
    """Where its first die stands among the marks."""
    last: int
    apart: _Apart = _Apart.NOTHING
    """From the set before it."""

    def by_slot(self) -> dict[str, list[Die]]:
        """Unlabelled coins fill Direction, and then Possession."""
        slots: dict[str, list[Die]] = {slot: [] for slot in SIDES}
        for die in self.dice:
            if die.slot != COIN:
                slots[die.slot].append(die)
        for die in self.dice:
            if die.slot == COIN:
                slots["possession" if slots["direction"] else "direction"].append(die)
        return slots

    @property
    def is_deliberate(self) -> bool:
        """Whether this is most of a post's rolls, rather than jokes that happen to fit together."""
        order = [_ORDER[die.slot] for die in self.dice]
        together = order == sorted(order) or self.dice[0].prose == self.dice[-1].prose
        return len(order) >= (_FEWEST_DICE if together else len(SIDES))


def gather(marks: Sequence[m.Mark]) -> list[RollSet]:
    sets = _runs(marks)
    for apart in (_Apart.PROSE, _Apart.ORDER, _Apart.STYLE, _Apart.CLAIMS):
        merged: list[RollSet] = []
        for later in sets:
            if merged and later.apart <= apart and _fit(merged[-1].dice, later.dice):
                merged[-1].dice += later.dice
                merged[-1].last = later.last
            else:
                merged.append(later)
        sets = merged
    return sets


def _runs(marks: Sequence[m.Mark]) -> list[RollSet]:
    """Dice with nothing between them, cut after each full five."""
    runs: list[RollSet] = []
    apart = _Apart.NOTHING
    asked: list[m.Request] = []
    label_edges = _label_edges([mark for mark in marks if isinstance(mark, Die)])
    for index, mark in enumerate(marks):
        if isinstance(mark, Die):
            if mark.slot == COIN and len(asked) == 1 and asked[0].slot in COINS:
                mark = structs.replace(mark, slot=asked[0].slot)  # a bot may drop the label
            run = runs[-1] if runs else None
            apart = max(apart, _between(run.dice[-1], mark)) if run else apart
            apart = max(apart, _Apart.STYLE) if next(label_edges) else apart
            if run and apart == _Apart.NOTHING and _has_room(run.dice, mark):
                run.dice.append(mark)
                run.last = index
            else:
                runs.append(RollSet([mark], index, index, apart))
            apart, asked = _Apart.NOTHING, []
        elif isinstance(mark, m.Request):
            asked.append(mark)
        elif isinstance(mark, m.Signature):
            apart = _Apart.SIGNATURE
        elif isinstance(mark, m.Claim) and mark.weight > Weight.MENTION:
            apart = max(apart, _Apart.CLAIMS)
    return runs


def _label_edges(dice: Sequence[Die]) -> Iterator[bool]:
    """For each die, whether a labelled set begins or ends before it. What is outside is a stray."""
    for at, die in enumerate(dice):
        if not at or die.labelled == dice[at - 1].labelled:
            yield False
        elif die.labelled and die.slot == "action":
            yield True
        else:
            start = at if die.labelled else max(at - len(SIDES), 0)
            yield {d.slot for d in dice[start : start + len(SIDES)] if d.labelled} == SIDES.keys()


def _between(earlier: Die, later: Die) -> _Apart:
    in_prose = Weight.MENTION in (earlier.weight, later.weight)
    restyled = earlier.bare != later.bare and (later.bare or later.slot not in COINS)
    if (in_prose and earlier.line != later.line) or restyled:
        return _Apart.STYLE
    if _ORDER[later.slot] < _ORDER[earlier.slot]:
        return _Apart.ORDER  # the game's order starts again, so the die before may be a stray
    return _Apart.PROSE if earlier.prose != later.prose else _Apart.NOTHING


def _has_room(dice: Sequence[Die], die: Die) -> bool:
    """Five is not always enough, since someone may have rolled a die twice."""
    if len(dice) < len(SIDES):
        return True
    if len(dice) >= 2 * len(SIDES):
        return False
    slots = [earlier.slot for earlier in dice]
    if die.slot == "possession" and die.slot not in slots:
        return True
    coins = sum(slot in COINS for slot in slots)
    return coins < 2 or not {"action", "rule", "distance"} <= set(slots)


def _fit(earlier: Sequence[Die], later: Sequence[Die]) -> bool:
    if len(earlier) + len(later) > len(SIDES):
        return False
    taken = {die.slot for die in earlier} - {COIN}
    if any(die.slot in taken for die in later):
        return False
    return sum(die.slot in COINS for die in (*earlier, *later)) <= 2

"""What the web board's template can call."""

from collections import Counter
from collections.abc import Sequence

from lunchtable.engine import Names
from lunchtable.kit.english import counted
from lunchtable.kit.log import Line

from .rules.arithmetic import VICTORIES
from .rules.cards import Face
from .rules.events import Fought
from .wording.captions import breakdown, calendar, figure, rule, standings, turns_owed, why_not
from .wording.prompts import question

__all__ = [
    "breakdown",
    "calendar",
    "counted",
    "figure",
    "news",
    "outcome",
    "picture",
    "question",
    "rule",
    "stacked",
    "standings",
    "suit",
    "turns_owed",
    "verdict",
    "why_not",
]

_HEADLINES = ("played", "discarded", "passed", "began")


def suit(card: Face) -> str:
    return card.kind.replace(" ", "-")


def picture(card: Face) -> str:
    return f"art/{(card.monster or card.kind).replace(' ', '-')}.svg"


def stacked(cards: Sequence[Face]) -> list[tuple[Face, int]]:
    """Each different card, and how many there are of it."""
    return list(Counter(cards).items())


def news(latest: Sequence[Line]) -> str:
    """The main thing that the latest move did. The log has the rest."""
    return next((line.text for line in latest if line.kind in _HEADLINES), "")


def verdict(roll: Fought) -> str:
    """A few words to follow the dice."""
    if roll.verdict.startswith("critical"):
        return f"{roll.verdict.capitalize()}!"
    bonus = f"+ {roll.bonus} " if roll.bonus else ""
    how = {"win": "beats", "standoff": "only equals", "short": "is short of"}[roll.verdict]
    if len(roll.faces) == 1 and not bonus:
        return f"{how} {roll.hp}"
    return f"{bonus}= {sum(roll.faces) + roll.bonus}, which {how} {roll.hp}"


def outcome(roll: Fought, names: Names) -> str:
    """How a battle ended, given its last roll."""
    if roll.verdict not in VICTORIES:
        return f"{roll.monster.name} won"
    return f"{names[roll.seat]}{' united the nerds and' * roll.united} beat {roll.monster.name}"

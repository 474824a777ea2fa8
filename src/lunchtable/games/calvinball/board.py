"""What the board's templates may call."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from markupsafe import Markup
from msgspec import structs

from lunchtable.games.calvinball.drawing import drawn_to, resting_ball, running_ball
from lunchtable.games.calvinball.rules import dice
from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.field import line_name
from lunchtable.games.calvinball.rules.play import Run, favoured_in
from lunchtable.games.calvinball.wording import (
    ACTION_EFFECTS,
    MONTHS,
    RULE_EFFECTS,
    Die,
    outcome,
    pending,
    qs,
    steps,
)

__all__ = [
    "action_effect",
    "briefly",
    "choices",
    "dice_items",
    "drawn_to",
    "line_name",
    "outcome",
    "resting_ball",
    "rule_effect",
    "running_ball",
    "step_items",
    "steps",
]

_DICE = ((6, "blue"), (4, "red"), (20, "green"), (2, "yellow"), (2, "yellow"))

_CHOICES = {
    dice.BAG_FLAG: (
        ("play", "Leave it as it is", ""),
        ("swap-action", "Swap the Action", "Any of the other five."),
        ("invent", "Invent an action", "You name it, and say what it does."),
        ("badminton", "Badminton Return", ""),
        ("recite", "Call for a poem", ""),
        ("corollary", "Call for a corollary", ""),
        ("call-rule", "Call on another Rule", "The Secret Base, or one that you decline."),
    ),
    dice.POEM: (("play", "Without a poem", ""), ("recite", "With a poem", "")),
    dice.SECRET_BASE: (("play", "The play", ""),),
    dice.COROLLARY: (("play", "Without a corollary", ""), ("corollary", "With a corollary", "")),
}


def choices(rolls: Rolls) -> tuple[tuple[str, str, str], ...]:
    """Each kind of post with its heading, and a line about it if its result is not yet fixed."""
    return _CHOICES[rolls.rule]


def briefly(run: Run) -> str:
    where = f"to score at {run.toward}" if run.goal else f"to {line_name(run.end)}"
    return f"{run.carrier}, {qs(run.distance)}, {where}."


def dice_items(rolls: Rolls, draw: Callable[[int, int, str], str]) -> Markup:
    """The five pending dice as list items. `draw` is the page's `die` widget."""
    faces = structs.astuple(rolls)
    return Markup("".join(map(partial(_item, draw), pending(rolls), faces, _DICE)))


@cache
def _item(draw: Callable[[int, int, str], str], die: Die, face: int, look: tuple[int, str]) -> str:
    picture = draw(look[0], face, look[1])
    return f'<li class="tumble">{picture}<small>{die.name}</small> {die.meaning}</li>'


def step_items(said: Sequence[str]) -> Markup:
    """Steps of the arithmetic as list items. They hold nothing that a player wrote."""
    return Markup(f"<li>{'</li><li>'.join(said)}</li>")


def action_effect(rolls: Rolls) -> str:
    return ACTION_EFFECTS[rolls.action]


def rule_effect(rolls: Rolls, month: int) -> str:
    if rolls.rule != dice.SECRET_BASE:
        return RULE_EFFECTS[rolls.rule]
    favoured = favoured_in(month)
    effect = f"doubles {favoured} and halves his rival" if favoured else "reverses the run"
    return f"{MONTHS[month - 1]} {effect}"

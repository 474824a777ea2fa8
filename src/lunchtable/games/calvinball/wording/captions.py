"""What boards, logs and posts call things."""

from typing import NamedTuple

from lunchtable.kit.english import counted

from ..rules import dice
from ..rules.dice import ACTIONS, COINS, RULES, Rolls
from ..rules.field import line_name
from ..rules.play import Run, favoured_in
from ..rules.state import Position

# Not the calendar module's names, which follow the locale: these spellings are part of the rules.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

ACTION_EFFECTS = {
    dice.HOBBY_HORSE: "a plain run",
    dice.BOOMERANG: "other side, other way, half as far",
    dice.PERIMETER: "other side, same way",
    dice.VORTEX: "other side, other way, twice as far",
    dice.WICKETS: "half as far",
    dice.MALLET: "to the 1-Q line, then run back",
}
RULE_EFFECTS = {
    dice.BAG_FLAG: "change this play as you like",
    dice.POEM: "a poem doubles it, none halves it",
    dice.SECRET_BASE: "the month's last letter decides",
    dice.COROLLARY: "+10 Qs with one, −10 without",
}
# Each kind of post with its heading, and a line about it if its result is not yet fixed.
CHOICES = {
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


class Die(NamedTuple):
    name: str
    face: str
    meaning: str
    effect: str = ""


def pending(rolls: Rolls) -> list[Die]:
    """The five rolls, in the order of a post."""
    return [
        Die("Action", str(rolls.action), ACTIONS[rolls.action], ACTION_EFFECTS[rolls.action]),
        Die("Rule", str(rolls.rule), RULES[rolls.rule], RULE_EFFECTS[rolls.rule]),
        Die("Distance", str(rolls.distance), qs(rolls.distance)),
        Die("Direction", COINS[rolls.direction], rolls.toward),
        Die("Possession", COINS[rolls.possession], rolls.carrier),
    ]


def rule_effect(rolls: Rolls, month: int) -> str:
    if rolls.rule != dice.SECRET_BASE:
        return RULE_EFFECTS[rolls.rule]
    favoured = favoured_in(month)
    effect = f"doubles {favoured} and halves his rival" if favoured else "reverses the run"
    return f"{MONTHS[month - 1]} {effect}"


def outcome(run: Run) -> str:
    if run.distance == 0:
        return f"{run.carrier} goes nowhere: the ball is on {line_name(run.end)}."
    ran = f"{run.carrier} runs {qs(run.distance)} toward {run.toward}"
    return f"{ran} and scores!" if run.goal else f"{ran}, to {line_name(run.end)}."


def briefly(run: Run) -> str:
    where = f"to score at {run.toward}" if run.goal else f"to {line_name(run.end)}"
    return f"{run.carrier}, {qs(run.distance)}, {where}."


def score(position: Position) -> str:
    return f"Calvin {position.calvin}, Hobbes {position.hobbes}"


def standing(position: Position) -> str:
    return f"{score(position)}, with the ball on {line_name(position.ball)}."


def rolled(rolls: Rolls) -> str:
    return (
        f"{ACTIONS[rolls.action]}, {RULES[rolls.rule]}, {qs(rolls.distance)}, "
        f"{COINS[rolls.direction]} for {rolls.toward}, "
        f"{COINS[rolls.possession]} for {rolls.carrier}"
    )


def qs(count: int) -> str:
    return counted(count, "Q")

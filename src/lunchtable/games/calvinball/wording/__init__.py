"""A play and its arithmetic in words."""

from functools import lru_cache
from typing import NamedTuple

from lunchtable.games.calvinball.rules import dice
from lunchtable.games.calvinball.rules.dice import ACTIONS, COINS, RULES, Rolls
from lunchtable.games.calvinball.rules.field import line_name
from lunchtable.games.calvinball.rules.play import (
    COROLLARY_QS,
    Badminton,
    CallOn,
    Invention,
    Play,
    Run,
    Swap,
    favoured_in,
    scaled,
)
from lunchtable.games.calvinball.rules.state import Position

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


@lru_cache(maxsize=512)  # the preview, the log and each board all tell the same play
def steps(play: Play) -> tuple[str, ...]:
    """The arithmetic, one sentence a step: dice, Bag Flag, Action, Rule and outcome."""
    rolls = play.rolls
    said = [
        f"The dice give {rolls.carrier} {qs(rolls.distance)} toward {rolls.toward}.",
        _flag_step(play),
        _action_step(play),
        _rule_step(play),
        outcome(play.run),
    ]
    return tuple(filter(None, said))


def outcome(run: Run) -> str:
    if run.distance == 0:
        return f"{run.carrier} goes nowhere: the ball is on {line_name(run.end)}."
    ran = f"{run.carrier} runs {qs(run.distance)} toward {run.toward}"
    return f"{ran} and scores!" if run.goal else f"{ran}, to {line_name(run.end)}."


def action_name(play: Play) -> str:
    if action := play.action:
        return ACTIONS[action]
    return "Badminton Return" if isinstance(play.flag, Badminton) else "Invented action"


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
    return "1 Q" if count == 1 else f"{count} Qs"


def _flag_step(play: Play) -> str:
    if play.rolls.rule != dice.BAG_FLAG:
        return ""
    replaced = f"takes the place of the {ACTIONS[play.rolls.action]}"
    match play.flag:
        case None:
            return "Bag Flag Zone: nothing is changed."
        case Swap(action):
            return f"Bag Flag Zone: the {ACTIONS[action]} {replaced}."
        case CallOn(rule):
            return f"Bag Flag Zone: the {RULES[rule]} is called on."
        case Badminton():
            return f"Bag Flag Zone: a Badminton Return {replaced}."
        case Invention():
            return f"Bag Flag Zone: an invented action {replaced}."


def _action_step(play: Play) -> str:
    run, distance = play.after_action, play.rolls.distance
    match play.action:
        case None if isinstance(play.flag, Invention):
            effect = _invention(play.flag, play)
        case None:
            effect = f"{run.carrier} takes the last {qs(run.distance)} back toward {run.toward}"
        case dice.HOBBY_HORSE:
            effect = "a plain run"
        case dice.BOOMERANG:
            effect = f"{run.carrier} intercepts and turns for {run.toward}; {_half(distance, run)}"
        case dice.PERIMETER:
            effect = f"out of bounds, and {run.carrier} carries on toward {run.toward}"
        case dice.VORTEX:
            effect = f"{run.carrier} has it, toward {run.toward}; {_double(distance, run)}"
        case dice.WICKETS:
            effect = _half(distance, run)
        case _:
            effect = f"the ball jumps to {line_name(run.start)}, then heads for {run.toward}"
    return f"{action_name(play)}: {effect}."


def _rule_step(play: Play) -> str:
    before, run = play.after_action.distance, play.run
    match play.rule:
        case dice.BAG_FLAG:
            return ""
        case dice.POEM if play.recited:
            effect = f"a poem is recited, so {_double(before, run)}"
        case dice.POEM:
            effect = f"no poem, so {_half(before, run)}"
        case dice.SECRET_BASE:
            effect = _secret_base(play)
        case _ if play.recited:
            effect = f"a corollary is given, so {_sum(before, COROLLARY_QS, run)}"
        case _:
            effect = f"no corollary, so {_sum(before, -COROLLARY_QS, run)}"
    return f"{RULES[play.rule]}: {effect}."


def _secret_base(play: Play) -> str:
    before, run = play.after_action.distance, play.run
    month, favoured = MONTHS[play.month - 1], favoured_in(play.month)
    if favoured is None:
        return f"{month} ends in neither R nor Y, so the run turns toward {run.toward}"
    spelling = f"{month} ends in {month[-1].upper()}"
    if run.carrier == favoured:
        return f"{spelling}, which helps {run.carrier}; {_double(before, run)}"
    return f"{spelling}, which slows {run.carrier}; {_half(before, run)}"


def _invention(invention: Invention, play: Play) -> str:
    run, rolled = play.after_action, play.rolls.distance
    stretched = run.going(scaled(rolled, invention.scale))
    parts = [
        invention.reverse and "Direction is reversed",
        invention.swap and f"{run.carrier} takes the ball",
        invention.scale == "halve" and _half(rolled, stretched),
        invention.scale == "double" and _double(rolled, stretched),
        invention.extra != 0 and _sum(stretched.distance, invention.extra, run),
    ]
    return "; ".join([part for part in parts if part]) or "a plain run"


def _double(before: int, run: Run) -> str:
    return f"{before} × 2 = {run.distance}"


def _half(before: int, run: Run) -> str:
    return f"{before} ÷ 2 = {run.distance}" + (", rounded up" if before % 2 else "")


def _sum(before: int, added: int, run: Run) -> str:
    working = f"{before} {'+' if added > 0 else '−'} {abs(added)}"
    if before + added >= 0:
        return f"{working} = {run.distance}"
    fate = f"is run backward, toward {run.toward}" if run.distance else "counts as 0"
    return f"{working} = −{-(before + added)}, which {fate}"

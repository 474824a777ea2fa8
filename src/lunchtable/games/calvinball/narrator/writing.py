"""Words for bots and for "surprise me". They never claim what the dice do not give."""

import tomllib
from functools import cache
from importlib.resources import files
from random import Random

from lunchtable.engine import Move, Names

from ..rules.dice import COROLLARY, POEM, SECRET_BASE
from ..rules.field import OTHER_SIDE, line_name
from ..rules.moves import GiveCorollary, Invent, Post, Recite
from ..rules.play import MONTH_KINDS, Badminton, Play, Run, favoured_in
from ..rules.view import View
from ..wording import MONTHS, qs


def narrate(view: View, move: Move, names: Names, rng: Random) -> dict[str, str]:
    if not isinstance(move, Post):
        return {"narration": opening(names, rng)}
    # The last poster is the one person who is sure not to be the writer, unless playing alone.
    if view.last_poster is not None and names[view.last_poster]:
        names = [names[view.last_poster]]
    words = {}
    if isinstance(move, Recite):
        words["poem"] = poem(names, rng)
    elif isinstance(move, GiveCorollary):
        words["corollary"] = corollary(names, rng)
    elif isinstance(move, Invent):
        words["name"] = move.name or invention(names, rng)

    play = move.resolve(view.position, view.options, MONTH_KINDS[0])
    if play.rule == SECRET_BASE:
        # The month is settled only when the post arrives, so the ending is left to the log.
        told = _action(play, rng) + " " + _fill("unknown_month", play.run, rng)
    else:
        told = narration(play, rng, words.get("name", ""))
    return {**words, "narration": told}


def narration(play: Play, rng: Random, invented: str = "") -> str:
    """The story of a play. `invented` is the name of its invented action, if it has one."""
    parts = [_action(play, rng, invented), _rule(play, rng), _ending(play.run, rng)]
    return " ".join([part for part in parts if part])


def opening(names: Names, rng: Random) -> str:
    return rng.choice(_words()["openings"]).format_map(_cast(names, rng))


def poem(names: Names, rng: Random) -> str:
    lines = f"{rng.choice(_words()['first_couplets'])}\n{rng.choice(_words()['last_couplets'])}"
    return lines.format_map(_cast(names, rng))


def corollary(names: Names, rng: Random) -> str:
    subject, likeness = rng.choice(_words()["subjects"]), rng.choice(_words()["likenesses"])
    return f"{subject} is like {likeness}.".format_map(_cast(names, rng))


def invention(names: Names, rng: Random) -> str:
    owner, manner, thing = (rng.choice(_words()[pile]) for pile in ("owners", "manners", "things"))
    return f"{owner} {manner} {thing}".format_map(_cast(names, rng))


def _cast(names: Names, rng: Random) -> dict[str, str]:
    """Two different people, with stand-ins when the table is short of them."""
    people = [name for name in names if name]
    rng.shuffle(people)
    name, other, *_ = [*people, *rng.sample(_words()["stand_ins"], 2)]
    return {"name": name, "other": other}


def _action(play: Play, rng: Random, invented: str = "") -> str:
    if play.action:
        return _fill(f"action_{play.action}", play.after_action, rng)
    if isinstance(play.flag, Badminton):
        return _fill("badminton", play.after_action, rng)
    trick = f"“{invented}”" if invented else "a brand-new rule"
    return _fill("invented", play.after_action, rng, trick=trick)


def _rule(play: Play, rng: Random) -> str:
    if play.rule == POEM:
        pile = "poem_given" if play.recited else "poem_declined"
    elif play.rule == COROLLARY:
        pile = "corollary_given" if play.recited else "corollary_declined"
    elif play.rule != SECRET_BASE:
        return ""
    elif favoured := favoured_in(play.month):
        pile = "month_helps" if favoured == play.run.carrier else "month_slows"
    else:
        pile = "month_turns"
    return _fill(pile, play.run, rng, month=MONTHS[play.month - 1])


def _ending(run: Run, rng: Random) -> str:
    if run.goal:
        return _fill("goals", run, rng) + " " + _fill(f"gloats_{run.carrier.lower()}", run, rng)
    pile = "runs" if run.distance else "standstills"
    return _fill(pile, run, rng, line=line_name(run.end))


def _fill(pile: str, run: Run, rng: Random, **more: str) -> str:
    return rng.choice(_words()[pile]).format(
        carrier=run.carrier,
        rival=OTHER_SIDE[run.carrier],
        toward=run.toward,
        qs=qs(run.distance),
        start=line_name(run.start),
        **more,
    )


@cache
def _words() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))

"""Words for bots, and for anyone who asks to be surprised."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from random import Random

from lunchtable.engine import Move, Names

from ..rules.moves import Epilogue, Introduce, Name, Tell
from ..rules.state import SHEET_HEADINGS, Remembering
from ..rules.view import View
from ..wording.captions import cast_of, casualty_name

_DODGE_CYCLE = 5


@cache
def _lore() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("lore.toml").read_text("utf-8"))


def narrate(view: View, move: Move, names: Names, rng: Random) -> Mapping[str, str]:
    match move:
        case Introduce():
            return {
                key: _fresh(_lore()[key], [getattr(p.sheet, key) for p in view.players], rng)
                for key in SHEET_HEADINGS
            }
        case Name():
            stock = _lore()["from_the_bench" if view.target.out else "dodges"]
            # Dodges are kept only in the log, so hits take turns at the stock to avoid repeats.
            dodges = stock[len(view.casualties) % _DODGE_CYCLE :: _DODGE_CYCLE]
            return {
                "name": _fresh(_lore()["casualties"], [hit.name for hit in view.casualties], rng),
                "dodge": rng.choice(dodges).format_map(_words(view, view.turn.target, names)),
            }
        case Tell():
            return {"text": _flashback(view, names, rng)}
        case Epilogue() if view.seat is not None:
            told = [player.epilogue for player in view.players]
            template = _fresh(_lore()["epilogues"], told, rng)
            return {"text": template.format_map(_words(view, view.seat, names))}
    return {}


def _flashback(view: View, names: Names, rng: Random) -> str:
    assert isinstance(view.phase, Remembering)
    positive, earlier = view.phase.positive, view.target.flashbacks
    words = _words(view, view.turn.target, names)
    if view.phase.casualties:
        words["hit"] = casualty_name(view, view.phase.casualties[-1])
    told = [flashback.text for player in view.players for flashback in player.flashbacks]
    template = _fresh(_lore()["good" if positive else "bad"], told, rng)
    if earlier and earlier[-1].positive != positive and rng.random() < 0.4:
        template += " " + rng.choice(_lore()["good_after_bad" if positive else "bad_after_good"])
    return template.format_map(words)


def _words(view: View, seat: int, names: Names) -> dict[str, str]:
    cast = cast_of(view, seat, names)
    return {
        "nerd": cast.nerd,
        "bully": cast.bully,
        "nickname": cast.nickname or "Nerd",
        "club": view.players[seat].sheet.nerd_club or "Chess Club",
    }


def _fresh(templates: Sequence[str], told: Collection[str], rng: Random) -> str:
    """One of the templates that the table has heard least, known by its longest fixed stretch."""

    def times_told(template: str) -> int:
        stretch = max(template.replace("}", "{").split("{")[::2], key=len)
        return sum(stretch in text for text in told)

    return min(rng.sample(templates, len(templates)), key=times_told)

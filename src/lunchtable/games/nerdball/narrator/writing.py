"""Words for bots, and for anyone who asks to be surprised."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from lunchtable.engine import Move, Names
from lunchtable.games.nerdball.narrator import lore
from lunchtable.games.nerdball.rules.moves import Epilogue, Introduce, Name, Tell
from lunchtable.games.nerdball.rules.state import Remembering
from lunchtable.games.nerdball.rules.view import View

_DODGE_CYCLE = 5


def narrate(view: View, move: Move, names: Names, rng: Random) -> Mapping[str, str]:
    match move:
        case Introduce():
            return {
                question: _fresh(answers, [getattr(p.sheet, question) for p in view.players], rng)
                for question, answers in lore.SHEETS.items()
            }
        case Name():
            stock = lore.FROM_THE_BENCH if view.target.out else lore.DODGES
            # Dodges are kept only in the log, so hits take turns at the stock to avoid repeats.
            dodges = stock[len(view.casualties) % _DODGE_CYCLE :: _DODGE_CYCLE]
            return {
                "name": _fresh(lore.CASUALTIES, [hit.name for hit in view.casualties], rng),
                "dodge": rng.choice(dodges).format_map(_words(view, view.turn.target, names)),
            }
        case Tell():
            return {"text": _flashback(view, names, rng)}
        case Epilogue() if view.seat is not None:
            told = [player.epilogue for player in view.players]
            template = _fresh(lore.EPILOGUES, told, rng)
            return {"text": template.format_map(_words(view, view.seat, names))}
    return {}


def _flashback(view: View, names: Names, rng: Random) -> str:
    assert isinstance(view.phase, Remembering)
    positive, earlier = view.phase.positive, view.target.flashbacks
    words = _words(view, view.turn.target, names)
    if view.phase.casualties:
        words["hit"] = view.casualty_name(view.phase.casualties[-1])
    told = [flashback.text for player in view.players for flashback in player.flashbacks]
    template = _fresh(lore.GOOD_MEMORIES if positive else lore.BAD_MEMORIES, told, rng)
    if earlier and earlier[-1].positive != positive and rng.random() < 0.4:
        template += f" {rng.choice(lore.SECOND_THOUGHTS[positive])}"
    return template.format_map(words)


def _words(view: View, seat: int, names: Names) -> dict[str, str]:
    cast = view.cast(seat, names)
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

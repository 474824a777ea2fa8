"""The words for a game's moves and events, given from outside its rules.

A small game overrides `Move.label`, `Event.sentence` and the like. A large one keeps its rules
free of English, and registers a function for each class here instead:

>>> from lunchtable.engine import Event
>>> class Won(Event, tag="won"):
...     seat: int
>>> @sentence.register
... def won(event: Won, names: list[str]) -> str:
...     return f"{names[event.seat]} wins."
>>> Won(1).sentence(["Ada", "Ben"])
'Ben wins.'
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from lunchtable.engine.fields import Field


@singledispatch
def label(move: Any, view: Any, names: Sequence[str]) -> str:
    return str(move.__struct_config__.tag).replace("-", " ").capitalize()


@singledispatch
def refine(move: Any, field: Field, view: Any, names: Sequence[str]) -> Field | None:
    return field


@singledispatch
def sentence(event: Any, names: Sequence[str]) -> str:
    raise NotImplementedError(f"{type(event).__name__} has no sentence")


@singledispatch
def cover(event: Any, names: Sequence[str]) -> str:
    return ""


@singledispatch
def headline(game: Any, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in game.result().winners]
    return f"{' and '.join(winners) or 'Nobody'} won."

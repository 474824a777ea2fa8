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

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

F = TypeVar("F", bound=Callable[..., Any])


class _Method:
    def __init__(self, name: str) -> None:
        self._name = name

    def register(self, function: F) -> F:
        """Make it this method of each class that its first argument may be."""
        first, *_ = get_type_hints(function).values()
        for kind in get_args(first) or (first,):
            setattr(kind, self._name, function)
        return function


label = _Method("label")
refine = _Method("refine")
sentence = _Method("sentence")
cover = _Method("cover")
headline = _Method("headline")

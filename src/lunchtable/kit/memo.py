"""A bounded cache, for values whose key is not simply their arguments."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """When it is full it starts again, which keeps a hit as cheap as a dict's."""

    def __init__(self, size: int, weigh: Callable[[T], int] = lambda value: 1) -> None:
        self._size = self._room = size
        self._weigh = weigh
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if (value := self._values.get(key)) is None:
            if self._room <= 0:
                self._values, self._room = {}, self._size
            value = self._values[key] = make()
            self._room -= self._weigh(value)
        return value

"""A bounded cache, for values whose key is not simply their arguments."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Each time it has taken in `size`, it forgets what was not asked for meanwhile.

    >>> memo = Memo(1)
    >>> [memo.get(key, str, n) for n, key in enumerate("abacda")]
    ['0', '1', '0', '3', '4', '5']
    """

    def __init__(self, size: int, weigh: Callable[[T], int] = lambda value: 1) -> None:
        self._size = self._room = size
        self._weigh = weigh
        self._values: dict[Hashable, T] = {}
        self._older: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[..., T], *arguments: object) -> T:
        if (value := self._values.get(key)) is None:
            if (value := self._older.pop(key, None)) is None:
                value = make(*arguments)
            if self._room <= 0:
                self._older, self._values, self._room = self._values, {}, self._size
            self._values[key] = value
            self._room -= self._weigh(value)
        return value

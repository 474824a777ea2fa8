"""A bounded cache, for values whose key is not simply their arguments."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """When it is full it starts again, which keeps a hit as cheap as a dict's."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if (value := self._values.get(key)) is None:
            if len(self._values) >= self._size:
                self._values.clear()
            value = self._values[key] = make()
        return value

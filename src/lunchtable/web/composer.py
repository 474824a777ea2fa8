"""Makes the messages of all the sockets that have news together, a step at a time.

Each step then runs for many tables in a row, while its code is still in the processor's cache.
A busy server gets through more moves for it, and a quiet one waits for nobody.
"""

import asyncio
from collections.abc import Generator, Iterator
from itertools import zip_longest

import msgspec

Steps = Generator[None, None, object]
"""Yields between steps, and returns what is to be sent as JSON: None for nothing."""

_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode  # Markup is text too


class Composer:
    def __init__(self) -> None:
        self._due: list[Iterator[None]] = []

    def compose(self, steps: Steps) -> asyncio.Future[bytes | None]:
        loop = asyncio.get_running_loop()
        if not self._due:
            loop.call_soon(self._run)
        self._due.append(_deliver(steps, text := loop.create_future()))
        return text

    def _run(self) -> None:
        due, self._due = self._due, []
        for _ in zip_longest(*due):  # a step of each in turn
            pass


def _deliver(steps: Steps, text: asyncio.Future[bytes | None]) -> Iterator[None]:
    if text.cancelled():
        return
    try:
        message = yield from steps
        text.set_result(None if message is None else _encode(message))
    except Exception as error:  # it is that socket's alone
        text.set_exception(error)

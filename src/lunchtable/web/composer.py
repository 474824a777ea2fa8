"""Makes the messages of all the sockets that have news together, a step at a time.

Each step then runs for many tables in a row, while its code is still in the processor's cache.
A busy server gets through more moves for it, and a quiet one waits for nobody.
"""

import asyncio
from collections.abc import Generator

import msgspec

Steps = Generator[None, None, object]
"""Yields between steps, and returns what is to be sent as JSON: None for nothing."""

_encode_into = msgspec.json.Encoder(enc_hook=str.__str__).encode_into  # Markup is text too


class Composer:
    def __init__(self) -> None:
        self._due: list[tuple[Steps, asyncio.Future[str | None]]] = []
        self._buffer = bytearray()

    def compose(self, steps: Steps) -> asyncio.Future[str | None]:
        loop = asyncio.get_running_loop()
        if not self._due:
            loop.call_soon(self._run)
        self._due.append((steps, text := loop.create_future()))
        return text

    def _run(self) -> None:
        unfinished = [(steps, text) for steps, text in self._due if not text.cancelled()]
        self._due = []
        while unfinished:
            unfinished = [(steps, text) for steps, text in unfinished if self._advance(steps, text)]

    def _advance(self, steps: Steps, text: asyncio.Future[str | None]) -> bool:
        """Whether there is more to do."""
        try:
            try:
                next(steps)
                return True
            except StopIteration as finished:
                text.set_result(self._as_json(finished.value))
        except Exception as error:  # it is that socket's alone
            text.set_exception(error)
        return False

    def _as_json(self, message: object) -> str | None:
        if message is None:
            return None
        _encode_into(message, self._buffer)
        return self._buffer.decode()

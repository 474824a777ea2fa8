"""The one front door: what pages, sockets and the API do to a table, they do through a `Caller`."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starlette.requests import HTTPConnection

from lunchtable.engine import GameSpec, Options, Seat
from lunchtable.kit.pages import Download
from lunchtable.tables import lobby, preferences, reactions, seating
from lunchtable.tables.errors import NotSeated
from lunchtable.tables.exports import export
from lunchtable.tables.snapshot import Settings
from lunchtable.tables.table import Table, new_token
from lunchtable.web.limits import Activity, address_of
from lunchtable.web.site import site_of


class Caller:
    """Whoever is asking, the table that they ask about, and the token that proves their seat."""

    def __init__(self, connection: HTTPConnection[Any], token: str | None) -> None:
        self.connection = connection
        self.site = site_of(connection)
        self.service = self.site.service
        self.table_id: str = connection.path_params.get("table", "")
        self.token = token

    def spend(self, activity: Activity) -> None:
        self.site.limits.spend(activity, address_of(self.connection))

    async def open(self) -> Table:
        return await self.service.open(self.table_id)

    async def change(
        self, action: Callable[..., object], counts_as: Activity = "moves", **arguments: object
    ) -> Table:
        token = await self._spend_as_seat(counts_as)
        return await self.service.change(self.table_id, partial(action, token=token, **arguments))

    async def set_table(
        self,
        spec: GameSpec,
        name: str,
        options: Options,
        settings: Settings,
        backstory: Sequence[tuple[str, str]] = (),
        then: Callable[[Table, str], object] | None = None,
    ) -> Table:
        """The caller becomes its host. `then` can add to it before anyone else sees it."""
        self.spend("new tables")
        self.token, now = new_token(), self.service.repository.clock()
        table = lobby.new_table(spec, self.token, name, options, settings, now, backstory=backstory)
        if then:
            then(table, self.token)
        await self.service.add(table)
        return table

    async def sit_down(self, name: str) -> Table:
        token = new_token()
        table = await self.service.change(
            self.table_id, partial(seating.join, token=token, name=name)
        )
        self.token = token
        return table

    async def rematch(self) -> Table:
        self.spend("new tables")
        token = lobby.rematch_token(self.token)
        table = await self.service.rematch(self.table_id, self.token, token)
        self.token = token
        return table

    async def hide(self, seq: int) -> Table:
        return await self.service.hide(self.table_id, await self._spend_as_seat("moves"), seq)

    async def react(self, seq: int, emoji: str) -> Table:
        entry = await self.service.entry(await self.open(), seq)
        return await self.change(reactions.react, "chat messages", entry=entry, emoji=emoji)

    async def delete(self) -> None:
        await self.service.delete(self.table_id, await self._spend_as_seat("moves"))

    async def set_webhook(self, url: str) -> Table:
        (await self.open()).seat_of(self.token)
        return await self.change(preferences.set_webhook, url=self.service.alerts.check(url))

    async def export(self, table: Table, seat: Seat | None, format_name: str) -> Download:
        self.spend("downloads and tools")
        return await asyncio.to_thread(export, self.service.repository, table, seat, format_name)

    async def _spend_as_seat(self, activity: Activity) -> str:
        if not self.token:
            await self.open()  # that there is no such table is the more useful thing to hear
            raise NotSeated
        self.site.limits.spend(activity, self.token)
        return self.token

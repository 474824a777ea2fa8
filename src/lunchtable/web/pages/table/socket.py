"""The page's socket: regions that have changed, and lines to add to the log and the chat."""

from typing import Any

import msgspec
from starlette.websockets import WebSocket

from lunchtable.tables import outbound
from lunchtable.tables.entries import Entry
from lunchtable.tables.feeds import News
from lunchtable.tables.outbound import edition, same_for_all
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web import live
from lunchtable.web.pages.cookies import token_of
from lunchtable.web.pages.form_data import number
from lunchtable.web.pages.table import regions
from lunchtable.web.pages.table.caller import Browser
from lunchtable.web.pages.table.frame import Frame
from lunchtable.web.pages.table.regions import LOOK_BACK, Region, latest_move
from lunchtable.web.pages.table.rules_form import outlooks
from lunchtable.web.pages.table.viewer import Viewer
from lunchtable.web.site import site_of

_encode = msgspec.json.Encoder().encode


class PagePresenter:
    def __init__(self, socket: WebSocket) -> None:
        self._at = Browser(socket)

        # What the page says that it has.
        query = socket.query_params
        self.seq, self.chats = number(query.get("seq")), number(query.get("chats"))
        self._edition = number(query.get("edition"))

        self._latest: Entry | None = None
        self._frame: Frame | None = None
        self._shown: dict[str, Region] = {}
        self._sent: dict[str, int] = {}
        self._accepted: int | None = None
        """The version of the table that holds this socket's move, until the page is told."""

    def accepted(self, table: Table) -> None:
        self._accepted = table.version

    async def present(self, news: News) -> str | None:
        table, record, at = news.table, news.table.record, self._at
        viewer = at.viewer(table)
        at.uncovered = viewer.seat if viewer.secretive else None
        self._latest = latest_move(news.entries) or self._latest
        if table.game and not self._frame and not self._latest:
            self._latest = latest_move(await at.service.log(table, record.seq - LOOK_BACK))
        frame = self._frame = self._frame or at.frame(table)
        state = news.once("state", outbound.common_state, table)
        odds = await outlooks(table) if state.status == "lobby" else {}
        wanted = regions.regions(table, state, viewer, self._latest, odds)
        wanted["scene"] = news.once("scene", regions.scene, table, state, self._latest)

        message = await self._lines(news, frame, viewer)
        if changed := self._changed(news, frame, wanted, viewer):
            message["regions"] = changed
        if self._accepted is not None and self._accepted <= table.version:
            message["accepted"], self._accepted = True, None
        if not message and record.seq == self.seq:
            return None
        self.seq, self.chats, self._edition = record.seq, record.chats, edition(table)
        message.update(
            seq=record.seq,
            waiting=state.waiting,
            status=record.status,
            seat=viewer.seat,
            sharer=viewer.sharer,
            chats=record.chats,
            edition=self._edition,
            uncovered=at.uncovered,
            host=record.host in viewer.held,
            seated=bool(viewer.held),
        )
        return _encode(message).decode()

    def _changed(
        self, news: News, frame: Frame, wanted: dict[str, Region], viewer: Viewer
    ) -> dict[str, str]:
        changed = {}
        for name, region in wanted.items():
            if region == self._shown.get(name):
                continue
            if name == "scene" or not viewer.held:
                html = news.once((name, frame.invitation), region.html, frame)
            else:
                html = region.html(frame)  # one seat's own is not worth an idle table's memory
            if self._sent.get(name) != hash(html):
                self._sent[name], changed[name] = hash(html), html
        self._shown = wanted
        return changed

    async def _lines(self, news: News, frame: Frame, viewer: Viewer) -> dict[str, Any]:
        table, record, service = news.table, news.table.record, self._at.service
        behind = max(record.seq - (self.seq or 0), record.chats - (self.chats or 0))
        if self._edition is not None and (self._edition != edition(table) or behind > PAGE):
            log = regions.log(frame, table, viewer, await service.log(table, record.seq - PAGE))
            chat = regions.chat(frame, table, await service.chat(table, record.chats - PAGE))
            return {"afresh": True, "log": log, "chat": chat}

        lines = {}
        if entries := news.entries:
            alike = all(same_for_all(table, entry) for entry in entries)
            key = ("log", entries[0].seq, None if alike else viewer.reader)
            lines["log"] = news.once(key, regions.log, frame, table, viewer, entries)
        if chats := news.chats:
            lines["chat"] = news.once(("chat", chats[0].number), regions.chat, frame, table, chats)
        return lines


async def live_page(socket: WebSocket) -> None:
    async with live.admitted(socket):
        presenter, service = PagePresenter(socket), site_of(socket).service
        async with service.watch(
            socket.path_params["table"], presenter.seq, presenter.chats
        ) as feed:
            await live.converse(socket, feed, token_of(socket), presenter)

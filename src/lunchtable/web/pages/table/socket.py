"""The page's socket: regions that have changed, and lines to add to the log and the chat."""

from functools import partial
from typing import Any

import msgspec
from starlette.websockets import WebSocket

from lunchtable.tables.entries import Entry
from lunchtable.tables.feeds import News
from lunchtable.tables.outbound import same_for_all
from lunchtable.tables.play import Submission
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web import live
from lunchtable.web.pages.cookies import token_of
from lunchtable.web.pages.form_data import number
from lunchtable.web.pages.memo import Memo
from lunchtable.web.pages.table.regions import LOOK_BACK, Regions, latest_move
from lunchtable.web.pages.table.rules_form import outlooks
from lunchtable.web.pages.table.viewer import viewer_of
from lunchtable.web.site import site_of

_TURN_BARS: Memo[str] = Memo(2048)
"""The same few come round again with each round of turns."""
_encode = msgspec.json.Encoder().encode


def edition(table: Table) -> int:
    """Rises when lines that a page already shows have to be sent again."""
    record = table.record
    unsealed = record.status == "over" and table.spec.hidden_hands
    return len(record.hidden_moves) + len(record.hidden_chats) + unsealed


class PagePresenter:
    def __init__(self, socket: WebSocket) -> None:
        self._site = site_of(socket)
        self._token = token_of(socket)
        self._invitation = self._site.link(socket, f"/t/{socket.path_params['table']}")

        # What the page says that it has.
        query = socket.query_params
        self.seq, self.chats = number(query.get("seq")), number(query.get("chats"))
        self._edition = number(query.get("edition"))
        self._uncovered = number(query.get("as"))

        self._latest: Entry | None = None
        self._stamps: dict[str, int] = {}
        self._sent: dict[str, int] = {}
        self._accepted: int | None = None
        """The version of the table that holds this socket's move, until the page is told."""

    def accepted(self, sent: Submission, table: Table) -> None:
        self._accepted = table.version

    async def present(self, news: News) -> str | None:
        table, record = news.table, news.table.record
        viewer = viewer_of(table, self._token, self._uncovered)
        self._uncovered = viewer.seat if viewer.secretive else None
        self._latest = latest_move(news.entries) or self._latest
        if table.game and not self._stamps and not self._latest:
            self._latest = latest_move(await self._site.service.log(table, record.seq - LOOK_BACK))
        regions = Regions(self._site.root, table, viewer, self._latest, self._invitation)
        regions.shared = news.shared
        if record.status == "lobby":
            regions.outlooks = await outlooks(table)

        message = await self._lines(news, regions)
        if changed := self._changed(news, regions):
            message["regions"] = changed
        if self._accepted is not None and self._accepted <= table.version:
            message["accepted"], self._accepted = True, None
        if not message and record.seq == self.seq:
            return None
        self.seq, self.chats, self._edition = record.seq, record.chats, edition(table)
        message.update(
            seq=record.seq,
            waiting=regions.waiting,
            status=record.status,
            seat=viewer.seat,
            sharer=viewer.sharer,
            chats=record.chats,
            edition=self._edition,
            uncovered=self._uncovered,
            host=record.host in viewer.held,
            seated=bool(viewer.held),
        )
        return _encode(message).decode()

    def _changed(self, news: News, regions: Regions) -> dict[str, str]:
        changed = {}
        for name, stamp in regions.stamps().items():
            if self._stamps.get(name) != (hashed := hash(stamp)):
                self._stamps[name] = hashed
                render = partial(regions.render, name)
                if name == "status":
                    html = _TURN_BARS.get((news.table.id, stamp), render)
                elif name == "scene" or not regions.viewer.held:
                    html = news.once((name, stamp), render)
                else:
                    html = render()  # one seat's own is not worth an idle table's memory
                if self._sent.get(name) != hash(html):
                    self._sent[name], changed[name] = hash(html), html
        return changed

    async def _lines(self, news: News, regions: Regions) -> dict[str, Any]:
        table, record, service = news.table, news.table.record, self._site.service
        behind = max(record.seq - (self.seq or 0), record.chats - (self.chats or 0))
        if self._edition is not None and (self._edition != edition(table) or behind > PAGE):
            log = await service.log(table, record.seq - PAGE)
            chat = await service.chat(table, record.chats - PAGE)
            return {"afresh": True, "log": regions.log(log), "chat": regions.chat(chat)}

        lines = {}
        if entries := news.entries:
            alike = all(same_for_all(table, entry) for entry in entries)
            key = ("log", entries[0].seq, None if alike else regions.viewer.reader)
            lines["log"] = news.once(key, regions.log, entries)
        if chats := news.chats:
            lines["chat"] = news.once(("chat", chats[0].number), regions.chat, chats)
        return lines


async def live_page(socket: WebSocket) -> None:
    async with live.admitted(socket):
        presenter, service = PagePresenter(socket), site_of(socket).service
        async with service.watch(
            socket.path_params["table"], presenter.seq, presenter.chats
        ) as feed:
            await live.converse(socket, feed, token_of(socket), presenter)

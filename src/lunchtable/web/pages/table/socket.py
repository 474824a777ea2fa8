"""The page's socket: regions that have changed, and lines to add to the log and the chat."""

from typing import Any

from starlette.websockets import WebSocket

from lunchtable.tables import stage
from lunchtable.tables.feeds import News
from lunchtable.tables.outbound import edition, reading
from lunchtable.tables.repository import PAGE
from lunchtable.tables.shown import State
from lunchtable.tables.table import Table
from lunchtable.web import live
from lunchtable.web.composer import Steps
from lunchtable.web.pages.form_data import number
from lunchtable.web.pages.table import regions
from lunchtable.web.pages.table.advice import Advice, advise
from lunchtable.web.pages.table.backlog import Backlog
from lunchtable.web.pages.table.caller import Browser
from lunchtable.web.pages.table.changes import Changes
from lunchtable.web.pages.table.frame import Frame
from lunchtable.web.pages.table.pieces import KeptPieces
from lunchtable.web.pages.table.stage import reading_seconds
from lunchtable.web.pages.table.viewer import Viewer

URGENT_SECONDS = 60


class PagePresenter:
    def __init__(self, at: Browser) -> None:
        self._at = at

        # What the page says that it has.
        query = at.connection.query_params
        self.seq, self.chats = number(query.get("seq")), number(query.get("chats"))
        self._edition = number(query.get("edition"))

        self.binary = "pieces" in query
        self._changes = Changes(KeptPieces() if self.binary else None)

        self._backlog = Backlog()
        self._frame: Frame | None = None
        self._accepted: int | None = None
        """The version of the table that holds this socket's move, until the page is told."""

    def accepted(self, table: Table) -> None:
        self._accepted = table.version

    async def present(self, news: News) -> Steps:
        table, at = news.table, self._at
        viewer = at.viewer(table)
        at.uncovered = viewer.uncovered
        first, frame = not self._frame, self._frame or at.frame(table)
        self._frame = frame
        message = await self._catch_up(news, frame, viewer, first)
        await self._backlog.count_reactions(at.service.repository, table)
        return self._complete(message, news, frame, viewer, await advise(table))

    def _complete(
        self, message: dict[str, Any], news: News, frame: Frame, viewer: Viewer, advice: Advice
    ) -> Steps:
        table, record = news.table, news.table.record
        shared = news.once("page", regions.common, table, self._backlog.latest)
        yield
        wanted = regions.regions(table, shared, viewer, self._backlog, advice)
        if changed := (yield from self._changes.steps(news, frame, wanted)):
            message["regions"] = changed
        if self._accepted is not None and self._accepted <= table.version:
            message["accepted"], self._accepted = True, None
        if not message and record.seq == self.seq:
            return None
        message |= regions.facts(table, viewer, self._at.service.repository.clock())
        message["waiting"] = shared.state.waiting
        message["urgent"] = _urgent(shared.state, viewer, table.now)
        self.seq, self.chats, self._edition = record.seq, record.chats, message["edition"]
        return message

    def _has_seen_what_was_lost(self, table: Table) -> bool:
        """Whether the server has gone back to a backup since the page last heard from it."""
        record, shown = table.record, self._edition or 0
        ahead = (self.seq or 0) > record.seq or (self.chats or 0) > record.chats
        return ahead or not record.restored <= shown <= edition(table)

    async def _catch_up(
        self, news: News, frame: Frame, viewer: Viewer, first: bool
    ) -> dict[str, Any]:
        """Bring the backlog up to date. Returns the lines to add to the log and the chat."""
        table, record, service = news.table, news.table.record, self._at.service
        behind = max(record.seq - (self.seq or 0), record.chats - (self.chats or 0))
        restored = first and self._has_seen_what_was_lost(table)
        changed = restored or self._edition != edition(table) or behind > PAGE
        afresh = self._edition is not None and changed
        entries, chats = news.entries, news.chats
        message: dict[str, Any] = {}
        key = reading(table, viewer.reader, entries)
        if first or afresh:
            log = await service.log(table, record.seq - PAGE)
            said = await service.chat(table, record.chats - PAGE)
            self._backlog = Backlog.of(table, viewer, log, said)
            if afresh:
                return {
                    "afresh": True,
                    "restored": restored,
                    "log": regions.log(frame, table, viewer, log),
                    "chat": regions.chat(frame, table, said),
                }
        elif entries or chats:
            told = news.once(("told", key), stage.tell, table, viewer.reader, entries)
            self._backlog.add(entries, told + stage.notes(table, chats), viewer.held)
            if seconds := reading_seconds(told, viewer.held):
                message["reading"] = seconds * min(record.settings.bot_seconds, 2)
        if entries:
            message["log"] = news.once(("log", key), regions.log, frame, table, viewer, entries)
        if chats:
            message["chat"] = news.once(
                ("chat", chats[0].number), regions.chat, frame, table, chats
            )
        return message


def _urgent(state: State, viewer: Viewer, now: float) -> bool:
    """Whether a clock is running short for this page, which must then not dawdle over old beats."""
    short = state.deadline is not None and state.deadline - now <= URGENT_SECONDS
    return short and any(seat in viewer.held for seat in state.waiting)


@live.admitted
async def live_page(socket: WebSocket) -> None:
    at = Browser(socket)
    presenter = PagePresenter(at)
    async with at.service.watch(at.table_id, presenter.seq, presenter.chats) as feed:
        await live.converse(socket, feed, at.token, presenter)

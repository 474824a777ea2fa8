"""A table's page: the invitation, the players' board and the spectators' view in one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.engine import Seat
from lunchtable.kit.log import Line
from lunchtable.tables import outbound
from lunchtable.tables.entries import Entry
from lunchtable.tables.errors import NotAllowed, NotSeated
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web.limits import Activity
from lunchtable.web.pages.cookies import remember_seat, token_of
from lunchtable.web.pages.form_data import number
from lunchtable.web.pages.rendering import page, redirect
from lunchtable.web.pages.table.regions import Regions, latest_move
from lunchtable.web.pages.table.rules_form import outlooks
from lunchtable.web.pages.table.socket import edition
from lunchtable.web.pages.table.viewer import Viewer, viewer_of
from lunchtable.web.site import site_of


class AtTable:
    """A request about one table."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.site = site_of(request)
        self.service = self.site.service
        self.table_id: str = request.path_params["table"]
        self.path = f"/t/{self.table_id}"
        self.token = token_of(request)
        self.uncovered: Seat | None = number(request.query_params.get("as"))

    async def open(self) -> Table:
        return await self.service.open(self.table_id)

    async def change(
        self, action: Callable[..., object], counts_as: Activity = "moves", **arguments: object
    ) -> Table:
        if not self.token:
            raise NotSeated
        self.site.limits.spend(counts_as, self.token)
        return await self.service.change(
            self.table_id, partial(action, token=self.token, **arguments)
        )

    def viewer(self, table: Table) -> Viewer:
        return viewer_of(table, self.token, self.uncovered)

    def regions(self, table: Table, entries: Sequence[Entry] = ()) -> Regions:
        invitation = self.site.link(self.request, self.path)
        return Regions(self.site.root, table, self.viewer(table), latest_move(entries), invitation)

    def back(self) -> Response:
        return redirect(
            self.request, self.path + ("" if self.uncovered is None else f"?as={self.uncovered}")
        )

    async def show(
        self,
        typed: Mapping[str, str] | None = None,
        *,
        words: Mapping[str, str] | None = None,
        problem: str = "",
        advice: str = "",
        status: int = 200,
    ) -> Response:
        """The page. `typed` goes back into its form, and `words` is shown if it finds no place."""
        table = await self.open()
        record, entries = table.record, await self.service.log(table, table.record.seq - PAGE)
        regions = self.regions(table, entries)
        viewer = regions.viewer
        uncovered = viewer.seat if viewer.secretive else None
        regions.typed = typed or {}
        regions.seen = f"?seen={record.seq}" + ("" if uncovered is None else f"&as={uncovered}")
        if record.status == "lobby":
            regions.outlooks = await outlooks(table)
        html = {name: Markup(regions.render(name)) for name in regions.stamps()}
        html["log"] = Markup(regions.log(entries))
        html["chat"] = Markup(regions.chat(await self.service.chat(table, record.chats - PAGE)))

        token = self.token if viewer.held else None
        context = {
            "table": table,
            "viewer": viewer,
            "here": regions.here,
            "seen": regions.seen,
            "html": html,
            "mine": regions.mine,
            "uncovered": uncovered,
            "edition": edition(table),
            "since": _since(table, viewer, entries),
            "new_here": not any(record.places[seat].last_seq for seat in viewer.held),
            "seat_link": token and self.site.seat_link(self.request, table.id, token),
            "alert_hosts": self.service.alerts.hosts,
            "typed": regions.typed,
            "orphans": {n: t for n, t in (words or {}).items() if n not in regions.text_fields},
            "problem": problem,
            "advice": advice,
        }
        response = page(self.request, "site/table.html", context, table.spec, status)
        if token:
            remember_seat(self.request, response, table.id, token)
        return response


async def table_page(request: Request) -> Response:
    return await AtTable(request).show()


async def seat_link(request: Request) -> Response:
    table, token = await AtTable(request).open(), request.path_params["token"]
    if not table.seats_of(token):
        raise NotAllowed(
            "That seat link does not work. It is incomplete, or its seat was given up."
        )
    return take_to_seat(request, table, token)


def take_to_seat(request: Request, table: Table, token: str) -> Response:
    response = redirect(request, f"/t/{table.id}")
    remember_seat(request, response, table.id, token)
    return response


def _since(table: Table, viewer: Viewer, entries: Sequence[Entry]) -> list[Line]:
    """What has happened since this browser's last move, if anyone else has moved."""
    if not viewer.held:
        return []
    last = max(table.record.places[seat].last_seq for seat in viewer.held)
    missed = [entry for entry in entries if entry.seq > last and (last or entry.kind != "notice")]
    if not any(entry.kind == "move" for entry in missed):
        return []
    return outbound.lines(table, viewer.reader, missed)

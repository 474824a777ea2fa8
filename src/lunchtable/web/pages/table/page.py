"""A table's page: the invitation, the players' board and the spectators' view in one."""

from collections.abc import Mapping

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.engine import Text
from lunchtable.tables import outbound
from lunchtable.tables.errors import NotAllowed
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web.pages.cookies import remember_seat
from lunchtable.web.pages.rendering import page, redirect
from lunchtable.web.pages.table import regions
from lunchtable.web.pages.table.backlog import Backlog
from lunchtable.web.pages.table.caller import Browser
from lunchtable.web.pages.table.rules_form import outlooks
from lunchtable.web.pages.table.viewer import Viewer


class AtTable(Browser):
    """A request that may be answered with the table's page."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.request = request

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
        state, viewer = outbound.common_state(table), self.viewer(table)
        entries = await self.service.log(table, state.seq - PAGE)
        chats = await self.service.chat(table, table.record.chats - PAGE)
        uncovered = viewer.seat if viewer.secretive else None
        seen = f"?seen={state.seq}" + ("" if uncovered is None else f"&as={uncovered}")
        frame = self.frame(table)._replace(seen=seen, typed=typed or {})

        backlog = Backlog.of(table, viewer, entries, chats)
        await backlog.count_reactions(self.service.repository, table)
        odds = await outlooks(table) if state.status == "lobby" else {}
        parts = regions.regions(table, state, viewer, backlog, odds)
        parts["standing"] = regions.standing(table)
        parts["scene"] = regions.scene(table, state, backlog.latest)
        html = {name: Markup(region.html(frame)) for name, region in parts.items()}
        html["log"] = Markup(regions.log(frame, table, viewer, entries))
        html["chat"] = Markup(regions.chat(frame, table, chats))

        token = self.token if viewer.held else None
        placed = _text_fields(table, viewer)
        context = {
            "state": state,
            "chats": table.record.chats,
            "now": table.now,
            "viewer": viewer,
            "private": outbound.private(table, min(viewer.held, default=None)),
            "here": frame.here,
            "seen": seen,
            "html": html,
            "mine": table.to_move(viewer.held),
            "uncovered": uncovered,
            "edition": outbound.edition(table),
            "screen": self.screen,
            "invitation": frame.invitation,
            "new_here": not any(table.record.places[seat].last_seq for seat in viewer.held),
            "seat_link": token and self.site.seat_link(self.request, table.id, token),
            "alert_hosts": self.service.alerts.hosts,
            "typed": frame.typed,
            "orphans": {name: text for name, text in (words or {}).items() if name not in placed},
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


def take_to_seat(request: Request, table: Table, token: str | None) -> Response:
    assert token
    response = redirect(request, f"/t/{table.id}")
    remember_seat(request, response, table.id, token)
    return response


def _text_fields(table: Table, viewer: Viewer) -> set[str]:
    offers = outbound.state(table, viewer.seat).offers
    return {field.name for offer in offers for field in offer.fields if isinstance(field, Text)}

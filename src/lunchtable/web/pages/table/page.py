"""A table's page: the invitation, the players' board and the spectators' view in one."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lunchtable.engine import BadInput, Seat, Text
from lunchtable.store.database import StoreDown
from lunchtable.tables import chat, outbound, rematch, seating, spares
from lunchtable.tables.errors import NoSuchTable, NotAllowed
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table, holder_of, new_token
from lunchtable.tables.words import fields_to_reword
from lunchtable.web.pages.cookies import (
    WATCHING_SECONDS,
    add_tables,
    browser_key,
    my_tables,
    remember_seat,
    set_cookie,
)
from lunchtable.web.pages.form_data import required_number, wants_json
from lunchtable.web.pages.rendering import page, redirect
from lunchtable.web.pages.table import regions
from lunchtable.web.pages.table.advice import advise
from lunchtable.web.pages.table.backlog import Backlog
from lunchtable.web.pages.table.caller import Browser
from lunchtable.web.pages.table.viewer import Viewer
from lunchtable.web.refusals import refusal


class AtTable(Browser):
    """A request that may be answered with the table's page."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.request = request

    @property
    def seen(self) -> int:
        """The `seq` of the page from which a form was posted."""
        return required_number(self.request.query_params.get("seen"))

    def page(self, table: Table, template: str, status: int = 200, /, **values: object) -> Response:
        context = {"here": self.site.root + self.path, **values}
        return page(self.request, f"site/{template}.html", context, table.spec, status)

    def back(self) -> Response:
        query = "" if self.uncovered is None else f"?as={self.uncovered}"
        return redirect(self.request, self.path + query)

    # The page's script gets the least that it needs, and a plain form gets the page.

    def done(self) -> Response:
        return Response(status_code=204) if wants_json(self.request) else self.back()

    async def advise(self, advice: str) -> Response:
        if wants_json(self.request):
            return JSONResponse({"advice": advice})
        return await self.show(advice=advice)

    async def refuse(
        self, error: BadInput, typed: Mapping[str, str], words: Mapping[str, str]
    ) -> Response:
        if wants_json(self.request):
            raise error
        return await self.show(typed, words=words, problem=str(error), status=refusal(error).status)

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
        self._make_sure_of_a_token(table)
        table = await self._settle_in(table)
        state, viewer = outbound.common_state(table), self.viewer(table)
        entries = await self.service.log(table, state.seq - PAGE)
        chats = await self.service.chat(table, table.record.chats - PAGE)
        seen = f"?seen={state.seq}&key={new_token()}"
        seen += "" if viewer.uncovered is None else f"&as={viewer.uncovered}"
        frame = self.frame(table)._replace(seen=seen, typed=typed or {})

        backlog = Backlog.of(table, viewer, entries, chats)
        await backlog.count_reactions(self.service.repository, table)
        shared = regions.common(table, backlog.latest)
        parts = regions.regions(table, shared, viewer, backlog, await advise(table))
        html = {name: Markup("".join(region.pieces(frame))) for name, region in parts.items()}
        html["log"] = Markup(regions.log(frame, table, viewer, entries))
        html["chat"] = Markup(regions.chat(frame, table, chats))

        token = self.token if viewer.held else None
        placed = _text_fields(table, viewer)
        context = {
            "state": state,
            "facts": regions.facts(table, viewer, table.now),
            "viewer": viewer,
            "private": outbound.private(table, min(viewer.held, default=None)),
            "seen": seen,
            "html": html,
            "mine": table.to_move(viewer.held),
            "draft": outbound.draft(table, viewer.held),
            "chat_on": frame.chat_on,
            "can_talk": bool(viewer.held)
            or any(g.name and g.number == viewer.guest for g in state.guests),
            "writing": bool(placed),
            "screen": self.screen,
            "invitation": frame.invitation,
            "new_here": not any(table.record.places[seat].last_seq for seat in viewer.held),
            "seat_link": token and self.site.seat_link(self.request, table.id, token),
            "alert_hosts": self.service.courier.hosts,
            "typed": frame.typed,
            "orphans": {name: text for name, text in (words or {}).items() if name not in placed},
            "problem": problem,
            "advice": advice,
            "earlier": await asyncio.to_thread(
                rematch.earlier, self.service.repository.store, table.id
            ),
        }
        response = self.page(table, "table", status, **context)
        if token:
            set_cookie(self.request, response, "seat", token, self.path)
            await add_tables(self.request, response, {table.id: holder_of(token)})
        elif self.token:
            set_cookie(self.request, response, "seat", self.token, self.path, WATCHING_SECONDS)
        return response

    async def hint_line(self, seat: Seat | None) -> str:
        found = await self.hint(seat)
        return f"Hint: {found.label}. {found.reason}"

    async def show_rewording(
        self, seq: int | None, typed: Mapping[str, str] | None = None, problem: str = ""
    ) -> Response:
        table = await self.open()
        if not (seq := seq or outbound.private(table, table.seat_of(self.token)).wrote):
            return await self.show(advice="You have written nothing here yet.")
        entry = await self.service.entry(table, seq)
        context = {
            "number": seq,
            "fields": fields_to_reword(table, self.token, entry),
            "not_mine": entry.by != "player" and not entry.edited,
            "typed": typed or {},
            "problem": problem,
        }
        return self.page(table, "reword", 400 if problem else 200, **context)

    def _make_sure_of_a_token(self, table: Table) -> None:
        """One that once held a seat may be known to others, and must not get another."""
        if self.screen or table.seats_of(self.token):
            return
        holder, record = holder_of(self.token or ""), table.record
        if spare := spares.recover(table, browser_key(self.request)):
            self.token = spare
        elif table.guest(self.token):
            return
        elif not self.token or (holder in record.retired and holder not in record.barred):
            self.token = new_token()

    async def _settle_in(self, table: Table) -> Table:
        """To look at one's table is to be there and to read its notes. Most looks write nothing."""
        token, key = self.token, browser_key(self.request)
        if not (held := table.seats_of(token)):
            return table

        def settle(table: Table) -> None:
            if table.seats_of(token):
                seating.arrive(table, token)
                spares.keep(table, token, key)
                chat.mark_read(table, token, table.record.chats)

        late = table.record.status != "over" and any(table.place(seat).awaited for seat in held)
        if late or chat.unread(table, held[0]) or spares.recover(table, key) != token:
            with suppress(StoreDown):  # a table that cannot be written to can still be read
                return await self.service.change(table.id, settle)
        return table


async def table_page(request: Request) -> Response:
    at = AtTable(request)
    try:
        return await at.show()
    except NoSuchTable:
        if (new := await rematch.onward(at.service, at.table_id)) and new.seats_of(at.token):
            return _take_along(at, new)
        raise


async def next_table(request: Request) -> Response:
    """The way to the group's latest table, for players, spectators and televisions."""
    at = AtTable(request)
    if new := await rematch.onward(at.service, at.table_id):
        return _take_along(at, new)
    await at.service.change(at.table_id, rematch.call_off)
    return at.back()


def _take_along(at: AtTable, new: Table) -> Response:
    response = redirect(at.request, f"/t/{new.id}{'/screen' if at.screen else ''}")
    if at.token and new.id not in my_tables(at.request):  # where it may have a newer token
        set_cookie(at.request, response, "seat", at.token, f"/t/{new.id}", WATCHING_SECONDS)
    return response


async def seat_link(request: Request) -> Response:
    at, token = AtTable(request), request.path_params["token"]
    table = await at.open()
    if not (offered := table.seats_of(token)):
        raise NotAllowed(
            "That seat link does not work. It is incomplete, or it has been replaced. "
            "From the table’s own link you can ask the others to let you back in."
        )
    held = table.seats_of(at.token)
    if held and held != offered and request.method != "POST":
        names = {"mine": table.names[held[0]], "theirs": table.names[offered[0]]}
        link = at.site.seat_link(request, table.id, at.token or "")
        return at.page(table, "other-seat", link=link, **names)
    return take_to_seat(request, table, token)


def take_to_seat(request: Request, table: Table, token: str | None) -> Response:
    assert token
    response = redirect(request, f"/t/{table.id}")
    remember_seat(request, response, table.id, token)
    set_cookie(request, response, "next", new_token())
    return response


def _text_fields(table: Table, viewer: Viewer) -> set[str]:
    offers = outbound.state(table, viewer.seat).offers
    return {field.name for offer in offers for field in offer.fields if isinstance(field, Text)}

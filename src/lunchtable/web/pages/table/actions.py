"""Everything else that can be done at a table. Each is a form posted to `/t/{table}/{name}`."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lunchtable.engine import BadInput, Seat
from lunchtable.tables import bots, chat, deadlines, lobby, outbound, play, seating
from lunchtable.tables.preferences import set_preferences
from lunchtable.web.pages.form_data import (
    Posted,
    entropy_in,
    number,
    posted,
    required_number,
    wants_json,
)
from lunchtable.web.pages.rendering import page, redirect
from lunchtable.web.pages.table.page import AtTable, take_to_seat
from lunchtable.web.pages.table.rules_form import read_rules, read_settings, upload_notes
from lunchtable.web.refusals import refusal

Action = Callable[[AtTable, Posted], Awaitable[object]]
"""Unless it returns a response of its own, the visitor goes back to the table."""

ACTIONS: dict[str, Action] = {}
CONFIRMED = ("remove", "close", "delete", "hide-move", "hide-chat")
"""These cannot be undone, so their address first shows a page that asks."""


def action(handler: Action) -> Action:
    ACTIONS[handler.__name__.replace("_", "-")] = handler
    return handler


async def post_action(request: Request) -> Response:
    if not (handler := ACTIONS.get(request.path_params["action"])):
        raise HTTPException(404)
    at, sent = AtTable(request), await posted(request)
    try:
        answer = await handler(at, sent)
    except BadInput as error:
        if wants_json(request):
            raise
        return await at.show(sent.form, problem=str(error), status=refusal(error).status)
    if isinstance(answer, Response):
        return answer
    return Response(status_code=204) if wants_json(request) else at.back()


async def confirm_action(request: Request) -> Response:
    at, name = AtTable(request), request.path_params["action"]
    if name not in CONFIRMED:
        if name in ACTIONS or name == "move":
            return at.back()  # the address that a refused form left in the browser
        raise HTTPException(404)
    table, target = await at.open(), number(request.query_params.get("number"))
    own = name == "remove" and target in table.seats_of(at.token)
    if not own:
        table.require_host(at.token)
    if name == "remove" and (target is None or target >= len(table.names)):
        raise BadInput("Nobody is in that seat.")
    context = {"state": outbound.common_state(table), "action": name, "number": target, "own": own}
    return page(request, "site/confirm.html", context, table.spec)


def _number(sent: Posted) -> Seat:
    return required_number(sent.form.get("number"))


@action
async def join(at: AtTable, sent: Posted) -> Response | None:
    if (await at.open()).seats_of(at.token):
        return None  # a second click
    table = await at.sit_down(sent.form.get("your-name", ""))
    return take_to_seat(at.request, table, at.token)


@action
async def share(at: AtTable, sent: Posted) -> None:
    await at.change(seating.share_device, name=sent.form.get("their-name", ""))


@action
async def add_bot(at: AtTable, sent: Posted) -> None:
    await at.change(seating.add_bot, bot=sent.form.get("bot", "default"))


@action
async def rules(at: AtTable, sent: Posted) -> None:
    """Save the lobby's form. Start is one of its buttons, so no change is left behind."""
    table = await at.open()
    table.require_host(at.token)
    if table.record.status == "lobby" or "start" not in sent.form:
        if sent.files:
            at.spend("downloads and tools")
        options = await asyncio.to_thread(read_rules, table.spec, sent.form, sent.files)
        settings = read_settings(sent.form, table.record.settings)
        await at.change(lobby.configure, options=options, settings=settings)
        if notes := await asyncio.to_thread(upload_notes, table.spec, sent.files):
            # The file is kept, but the game does not start before the host has read this.
            raise BadInput(" ".join(["Your file is in use.", *notes]))
    if "start" in sent.form:
        await at.change(play.start, entropy=entropy_in(sent.form))


@action
async def remove(at: AtTable, sent: Posted) -> None:
    await at.change(seating.remove, seat=_number(sent), name=sent.form.get("who", ""))


@action
async def hand_to_bot(at: AtTable, sent: Posted) -> None:
    await at.change(seating.hand_to_bot, seat=_number(sent))


@action
async def take_back(at: AtTable, sent: Posted) -> None:
    await at.change(seating.take_back, seat=_number(sent))


@action
async def carry_on(at: AtTable, sent: Posted) -> None:
    await at.change(play.carry_on, seen=required_number(at.request.query_params.get("seen")))


@action
async def hint(at: AtTable, sent: Posted) -> Response:
    table = await at.open()
    found = bots.hint(table, table.seat_of(at.token, _number(sent)))
    advice = f"Hint: {found.label}. {found.reason}"
    if wants_json(at.request):
        return JSONResponse({"advice": advice})
    return await at.show(advice=advice)


@action
async def say(at: AtTable, sent: Posted) -> None:
    await at.change(chat.say, "chat messages", text=sent.form.get("chat-message", ""))


@action
async def react(at: AtTable, sent: Posted) -> None:
    await at.react(_number(sent), sent.form.get("emoji", ""))


@action
async def hide_chat(at: AtTable, sent: Posted) -> None:
    await at.change(chat.hide_chat, number=_number(sent))


@action
async def hide_move(at: AtTable, sent: Posted) -> None:
    await at.hide(_number(sent))


@action
async def clock(at: AtTable, sent: Posted) -> None:
    await at.change(deadlines.pause_clock, paused=sent.form.get("paused") == "yes")


@action
async def preferences(at: AtTable, sent: Posted) -> None:
    names = [name.removeprefix("wish-") for name in sent.form if name.startswith("wish-")]
    await at.change(set_preferences, names=names, seat=_number(sent))


@action
async def webhook(at: AtTable, sent: Posted) -> None:
    await at.set_webhook(sent.form.get("webhook", ""))


@action
async def close(at: AtTable, sent: Posted) -> None:
    await at.change(play.close)


@action
async def delete(at: AtTable, sent: Posted) -> Response:
    await at.delete()
    return redirect(at.request, "/")


@action
async def rematch(at: AtTable, sent: Posted) -> Response:
    return take_to_seat(at.request, await at.rematch(), at.token)

"""Everything else that can be done at a table. Each is a form posted to `/t/{table}/{name}`."""

from collections.abc import Awaitable, Callable
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lunchtable.engine import BadInput, Seat
from lunchtable.tables import (
    absence,
    chat,
    deadlines,
    guests,
    lobby,
    outbound,
    play,
    seating,
    words,
)
from lunchtable.tables.preferences import keep_draft, set_preferences
from lunchtable.tables.rematch import onward
from lunchtable.web import jobs
from lunchtable.web.limits import HEAVY
from lunchtable.web.pages.cookies import WATCHING_SECONDS, forget_seat, remember_seat, set_cookie
from lunchtable.web.pages.form_data import (
    Posted,
    entropy_in,
    number,
    posted,
    required_number,
    wants_json,
)
from lunchtable.web.pages.rendering import page, redirect
from lunchtable.web.pages.table import moves
from lunchtable.web.pages.table.advice import advise
from lunchtable.web.pages.table.page import AtTable, take_to_seat
from lunchtable.web.pages.table.rules_form import read_rules, read_settings
from lunchtable.web.refusals import refusal

Action = Callable[[AtTable, Posted], Awaitable[object]]
"""Unless it returns a response of its own, the visitor goes back to the table."""

ACTIONS: dict[str, Action] = {}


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
        unsent = moves.words_in(sent.form) if handler is reword else {}
        status = refusal(error).status
        return await at.show(sent.form, words=unsent, problem=str(error), status=status)
    if isinstance(answer, Response):
        return answer
    return Response(status_code=204) if wants_json(request) else at.back()


def _number(sent: Posted) -> Seat:
    return required_number(sent.form.get("number"))


@action
async def join(at: AtTable, sent: Posted) -> Response:
    table = await at.sit_down(sent.form.get("your-name", ""))
    return take_to_seat(at.request, table, at.token)


@action
async def visit(at: AtTable, sent: Posted) -> Response:
    await at.visit(sent.form.get("your-name", ""), number(sent.form.get("number")))
    response = at.back()
    set_cookie(at.request, response, "seat", at.token or "", at.path, WATCHING_SECONDS)
    return response


@action
async def let_in(at: AtTable, sent: Posted) -> None:
    await at.change(guests.let_in, number=_number(sent))


@action
async def turn_down(at: AtTable, sent: Posted) -> None:
    await at.change(guests.turn_down, number=_number(sent))


@action
async def send_away(at: AtTable, sent: Posted) -> None:
    await at.change(guests.send_away, number=_number(sent))


@action
async def share(at: AtTable, sent: Posted) -> None:
    await at.change_once(seating.share_device, name=sent.form.get("their-name", ""))


@action
async def add_bot(at: AtTable, sent: Posted) -> None:
    await at.change_once(seating.add_bot, bot=sent.form.get("bot", "default"))


@action
async def rename(at: AtTable, sent: Posted) -> None:
    await at.change(seating.rename, seat=_number(sent), name=sent.form.get("new-name", ""))


@action
async def new_link(at: AtTable, sent: Posted) -> Response:
    seat = _number(sent)
    table, token = await at.new_link(seat)
    link = at.site.seat_link(at.request, table.id, token)
    context = {"here": at.frame(table).here, "name": table.names[seat], "link": link}
    response = page(at.request, "site/new-link.html", context, table.spec)
    if not table.seats_of(at.token):  # it was their own
        remember_seat(at.request, response, table.id, token)
    return response


@action
async def lock(at: AtTable, sent: Posted) -> None:
    await at.change(seating.lock, locked=sent.form.get("locked") == "yes")


@action
async def make_host(at: AtTable, sent: Posted) -> None:
    await at.change(absence.make_host, seat=_number(sent))


@action
async def take_over(at: AtTable, sent: Posted) -> None:
    await at.change(absence.make_host, seat=(await at.open()).seat_of(at.token))


@action
async def be_here(at: AtTable, sent: Posted) -> None:
    await at.change(absence.be_here)


@action
async def preset(at: AtTable, sent: Posted) -> None:
    table = await at.open()
    advised = (await advise(table)).recommended
    options = dict.fromkeys(rule.name for rule in table.spec.house_rules)
    if advised and sent.form.get("preset") == "recommended":
        options |= advised.options
    await at.change(lobby.configure, options=options)


@action
async def rules(at: AtTable, sent: Posted) -> None:
    """Save the lobby's form. Start is one of its buttons, so no change is left behind."""
    table = await at.open()
    table.require_host(at.token)
    if table.record.status == "lobby" or "start" not in sent.form:
        # One part at a time, so that a mistake in one does not lose the others.
        await at.change(lobby.configure, options=read_rules(table.spec, sent.form))
        for name in table.spec.uploads:
            if (file := sent.files.get(f"rule-{name}")) is not None:
                await _upload(at, table.spec.name, name, file)
        settings = read_settings(sent.form, table.record.settings)
        await at.change(lobby.configure, options={}, settings=settings)
    if "start" in sent.form:
        await at.change(play.start, entropy=entropy_in(sent.form))


async def _upload(at: AtTable, game: str, name: str, file: bytes) -> None:
    try:
        await at.configure({name: file})
    except BadInput as error:
        await at.change(lobby.refuse_upload, name=name, problem=str(error))
        raise
    if notes := await at.site.workers.run(HEAVY, jobs.upload_notes, game, name, file):
        # The file is kept, but the game does not start before the host has read this.
        raise BadInput(" ".join(["Your file is in use.", *notes]))


@action
async def remove(at: AtTable, sent: Posted) -> None:
    await at.change_once(seating.remove, seat=_number(sent), name=sent.form.get("who", ""))


@action
async def hand_to_bot(at: AtTable, sent: Posted) -> None:
    await at.change(absence.hand_to_bot, seat=_number(sent))


@action
async def take_back(at: AtTable, sent: Posted) -> None:
    await at.change(seating.take_back, seat=_number(sent))


@action
async def carry_on(at: AtTable, sent: Posted) -> None:
    await at.change(play.carry_on, seen=required_number(at.request.query_params.get("seen")))


@action
async def retype(at: AtTable, sent: Posted) -> None:
    await at.change(play.retype_die, seen=required_number(at.request.query_params.get("seen")))


@action
async def hint(at: AtTable, sent: Posted) -> Response:
    advice = await at.hint_line(_number(sent))
    if wants_json(at.request):
        return JSONResponse({"advice": advice})
    return await at.show(advice=advice)


@action
async def say(at: AtTable, sent: Posted) -> None:
    await at.say(sent.form.get("chat-message", ""))


@action
async def react(at: AtTable, sent: Posted) -> None:
    await at.react(_number(sent), sent.form.get("emoji", ""))


@action
async def reword(at: AtTable, sent: Posted) -> Response | None:
    seq = required_number(sent.form.get("_seq"))
    prose = {name: text for name, text in sent.form.items() if name != "_seq"}
    try:
        await at.reword(seq, prose)
    except BadInput as error:
        return await at.show_rewording(seq, prose, str(error))
    return None


@action
async def draft(at: AtTable, sent: Posted) -> Response:
    await at.change(keep_draft, draft=sent.form.get("draft", ""))
    return Response(status_code=204)


async def _hide(what: str, hidden: bool, at: AtTable, sent: Posted) -> None:
    if what == "move":
        await at.hide(_number(sent), hidden)
    elif what == "chat":
        await at.change(words.hide_chat, number=_number(sent), hidden=hidden)
    else:
        await at.change(words.hide_name, seat=_number(sent), hidden=hidden)


for _what in ("move", "chat", "name"):
    ACTIONS[f"hide-{_what}"] = partial(_hide, _what, True)
    ACTIONS[f"show-{_what}"] = partial(_hide, _what, False)


@action
async def clock(at: AtTable, sent: Posted) -> None:
    await at.change(deadlines.pause_clock, paused=sent.form.get("paused") == "yes")


@action
async def preferences(at: AtTable, sent: Posted) -> None:
    names = [name.removeprefix("wish-") for name in sent.form if name.startswith("wish-")]
    await at.change(set_preferences, names=names, seat=_number(sent))


@action
async def webhook(at: AtTable, sent: Posted) -> Response:
    table = await at.set_webhook(sent.form.get("webhook", ""))
    on = outbound.private(table, table.viewer(at.token)).webhook
    advice = "Your webhook is saved." if on else "Your alerts by webhook are off."
    if "test" in sent.form:
        await at.test_webhook()
        advice = "Your webhook is saved, and took the test alert."
    return (
        JSONResponse({"advice": advice}) if wants_json(at.request) else await at.show(advice=advice)
    )


@action
async def close(at: AtTable, sent: Posted) -> None:
    await at.change(play.close)


@action
async def delete(at: AtTable, sent: Posted) -> Response:
    await at.delete()
    response = redirect(at.request, "/")
    if not await onward(at.service, at.table_id):  # the list finds that through this one
        forget_seat(at.request, response, at.table_id)
    return response


@action
async def rematch(at: AtTable, sent: Posted) -> Response:
    return take_to_seat(at.request, await at.rematch(sent.form.get("game")), at.token)


@action
async def name_table(at: AtTable, sent: Posted) -> None:
    await at.change(lobby.name_table, name=sent.form.get("table-name", ""))


@action
async def mark_read(at: AtTable, sent: Posted) -> None:
    await at.change(chat.mark_read, number=_number(sent))

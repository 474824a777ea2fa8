"""Pages that ask first, and say what will happen: `GET /t/{table}/{action}`."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.kit.english import roughly
from lunchtable.tables import absence, outbound
from lunchtable.tables.table import new_token
from lunchtable.web.pages.form_data import number, required_number
from lunchtable.web.pages.rendering import page
from lunchtable.web.pages.table.actions import ACTIONS
from lunchtable.web.pages.table.page import AtTable


async def ask_first(request: Request) -> Response:
    at, name = AtTable(request), request.path_params["action"]
    if name in ("close", "delete", "hide-move", "hide-chat"):
        return await _confirm(at, name)
    if name in ("seat", "remove"):
        return await _seat_options(at, required_number(request.query_params.get("number")))
    if name == "reword":
        return await at.show_rewording(number(request.query_params.get("number")))
    if name in ACTIONS or name == "move":
        return at.back()  # the address that a refused form left in the browser
    raise HTTPException(404)


async def _confirm(at: AtTable, name: str) -> Response:
    table, which = await at.open(), 0
    table.require_host(at.token)
    texts: list[str] = []
    if name.startswith("hide"):
        which = required_number(at.request.query_params.get("number"))
    if name == "hide-move":
        lines = outbound.lines(
            table, at.viewer(table).reader, [await at.service.entry(table, which)]
        )
        texts = [text for line in lines for text in line.prose.values()]
    elif name == "hide-chat":
        texts = [
            said.text for said in outbound.chat(table, await at.service.chat(table, which - 1, 1))
        ]
    context = {"here": at.frame(table).here, "action": name, "number": which, "texts": texts}
    return page(at.request, "site/confirm.html", context, table.spec)


async def _seat_options(at: AtTable, seat: int) -> Response:
    table = await at.open()
    table.seat_of(at.token)
    context = {
        "here": at.frame(table).here,
        "key": new_token(),
        "state": outbound.common_state(table),
        "viewer": at.viewer(table),
        "number": seat,
        "masked": table.place(seat).name in table.record.hidden_names.values(),
        "patience": roughly(absence.patience(table)),
        "wait": roughly(absence.earliest(table, table.now) - table.now),
    }
    return page(at.request, "site/seat.html", context, table.spec)

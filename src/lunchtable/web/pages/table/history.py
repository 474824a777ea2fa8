"""Looking back at a table: its whole log and chat, keepsakes, and the check of its dice."""

import asyncio

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.tables.exports import story, typeset
from lunchtable.tables.exports.record import export_record
from lunchtable.tables.exports.tally import tallies
from lunchtable.tables.exports.verify import verify
from lunchtable.tables.repository import PAGE
from lunchtable.web.downloads import download
from lunchtable.web.pages.form_data import number
from lunchtable.web.pages.rendering import page
from lunchtable.web.pages.table import regions
from lunchtable.web.pages.table.page import AtTable


async def history(request: Request) -> Response:
    """A page of the log or of the chat, newest first."""
    at, stream = AtTable(request), request.scope["path"].rpartition("/")[2]
    table = await at.open()
    frame = at.frame(table)
    last = table.record.seq if stream == "log" else table.record.chats
    until = min(number(request.query_params.get("until")) or last, last)
    after = max(until - PAGE, 0)
    if stream == "log":
        lines = regions.log(
            frame, table, at.viewer(table), await at.service.log(table, after, until - after)
        )
    else:
        lines = regions.chat(frame, table, await at.service.chat(table, after, until - after))
    context = {
        "here": frame.here,
        "stream": stream,
        "lines": Markup(lines),
        "older": after,
        "newer": until + PAGE if until < last else 0,
        "host": table.is_host(at.token),
    }
    return page(request, "site/history.html", context, table.spec)


async def keepsake(request: Request) -> Response:
    at, format_name = AtTable(request), request.query_params.get("format", "html")
    table = await at.open()
    return download(await at.export(table, at.viewer(table).reader, format_name))


async def read_story(request: Request) -> Response:
    at = AtTable(request)
    at.spend("downloads and tools")
    table = await at.open()

    def told() -> Response:
        blocks = story.tell(at.service.repository, table, at.viewer(table).reader)
        context = {"story": typeset.fragment(blocks), "here": at.site.root + at.path}
        return page(request, "site/story.html", context, table.spec)

    return await asyncio.to_thread(told)


async def check_dice(request: Request) -> Response:
    at = AtTable(request)
    at.spend("downloads and tools")
    table = await at.open()

    def checked() -> Response:
        record = export_record(table, at.viewer(table).reader, at.service.repository.log(table), [])
        found = {"verdict": verify(record), "tallies": tallies(record)}
        context = {"record": record, "here": at.site.root + at.path, **found}
        return page(request, "site/dice.html", context, table.spec)

    return await asyncio.to_thread(checked)

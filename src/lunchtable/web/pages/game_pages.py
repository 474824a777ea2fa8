"""What lies under `/games/{game}/`: a new table, the rules, and the game's own pages."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.engine import BadInput, GameSpec
from lunchtable.engine.registry import find_game
from lunchtable.kit.pages import Download, OpenTable, Page, Show, Simulate, Watched
from lunchtable.tables import outbound, play, seating
from lunchtable.tables.errors import NoSuchTable
from lunchtable.tables.repository import PAGE, Repository
from lunchtable.tables.table import Table
from lunchtable.web.caller import Caller
from lunchtable.web.downloads import download
from lunchtable.web.pages.cookies import key_of, offer_key
from lunchtable.web.pages.form_data import Posted, entropy_in, posted
from lunchtable.web.pages.rendering import folder_of, has_file, page
from lunchtable.web.pages.table.advice import recommendation
from lunchtable.web.pages.table.page import take_to_seat
from lunchtable.web.pages.table.rules_form import first_settings, house_rules
from lunchtable.web.pages.trial import trial_page
from lunchtable.web.refusals import refusal

TRIAL_PLAYERS = 3

_MARKED = re.compile(r"<(p|li)><strong>(Ruling|House rule)\.</strong>")


def game_of(request: Request) -> GameSpec:
    try:
        return find_game(request.path_params["game"])
    except BadInput:
        raise HTTPException(404) from None


@cache
def pages_of(spec: GameSpec) -> dict[str, Page]:
    module = spec.part("pages")
    return {each.path: each for each in (module.PAGES if module else ())}


async def new_table(request: Request) -> Response:
    spec = game_of(request)
    if request.method != "POST":
        return offer_key(request, page(request, "site/new.html", {"name": "", "problem": ""}, spec))
    form, _ = await posted(request)
    name = form.get("your-name", "")
    caller = Caller(request, None, key_of(request, form))
    options, then = spec.options(), None
    try:
        if "with-bots" in form:
            players = min(max(TRIAL_PLAYERS, spec.min_players), spec.max_players)
            advice = await asyncio.to_thread(recommendation, spec, players)
            options = spec.read_options(advice.options if advice else {})
            then = partial(_start_with_bots, players=players, entropy=entropy_in(form))
        table = await caller.set_table(spec, name, options, first_settings(form), then=then)
    except BadInput as error:
        context = {"name": name, "problem": str(error)}
        return page(request, "site/new.html", context, spec, refusal(error).status)
    return take_to_seat(request, table, caller.token)


def _start_with_bots(table: Table, token: str, players: int, entropy: str) -> None:
    for _ in range(players - 1):
        seating.add_bot(table, token)
    play.start(table, token, entropy)


async def rules(request: Request) -> Response:
    spec = game_of(request)
    text = await asyncio.to_thread(_rules_html, spec)
    context: dict[str, Any] = {"text": text, "table": "", "in_force": []}
    with suppress(NoSuchTable):
        table = await Caller(request, None).service.open(request.query_params.get("table", ""))
        if table.spec is spec:
            options = outbound.common_state(table).options
            context |= {"table": table.id, "in_force": house_rules(spec, options, {})}
    return page(request, "site/rules.html", context, spec)


@dataclass(frozen=True)
class PageVisit:
    posted: bool
    form: Mapping[str, str]
    files: Mapping[str, bytes]
    _spec: GameSpec
    _repository: Repository

    def watch(self, table: str) -> Watched:
        opened = self._repository.open(table)
        if opened.spec is not self._spec or not opened.game:
            raise BadInput(f"That is not a {self._spec.title} table that has started.")
        log = outbound.lines(opened, None, self._repository.log(opened, opened.record.seq - PAGE))
        return Watched(opened.game.view(None), opened.names, opened.options, log)


async def own_page(request: Request) -> Response:
    spec, caller = game_of(request), Caller(request, None)
    if not (wanted := (await asyncio.to_thread(pages_of, spec)).get(request.path_params["path"])):
        raise HTTPException(404)
    caller.spend("downloads and tools")
    is_post = request.method == "POST"
    sent = await posted(request) if is_post else Posted({}, {})
    form = {**request.query_params, **sent.form}
    visit = PageVisit(is_post, form, sent.files, spec, caller.service.repository)
    match answer := await asyncio.to_thread(wanted.handler, visit):
        case Show(template, context, status):
            shown = await asyncio.to_thread(page, request, template, context, spec, status)
            if is_post:  # kept for the Back button, which would otherwise ask to send it again
                shown.headers["Cache-Control"] = "private, no-cache"
            return offer_key(request, shown)
        case Download():
            return download(answer)
        case Simulate():
            if not is_post:
                raise HTTPException(405)  # a link on another site must not set bots to work
            return await trial_page(request, spec, answer)
        case OpenTable(host_name, given, backstory):
            if not is_post:
                raise HTTPException(405)  # a link on another site must not make tables
            options = await asyncio.to_thread(spec.read_options, given)
            caller.key = key_of(request, {**form, "options": repr(options)})
            table = await caller.set_table(
                spec, host_name, options, first_settings(form), backstory
            )
            return take_to_seat(request, table, caller.token)


@cache
def _rules_html(spec: GameSpec) -> Markup:
    from markdown_it import MarkdownIt

    source = f"# {spec.title}\n\n{spec.blurb}"
    if has_file(spec, "rules.md"):
        source = (folder_of(spec) / "rules.md").read_text("utf-8")
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(source)
    # Column alignment comes as a style attribute, which the content security policy forbids.
    html = html.replace(' style="text-align:', ' class="align-')
    html = html.replace("<pre>", '<pre tabindex="0">')

    def marked(found: re.Match[str]) -> str:
        kind = found[2].lower().replace(" ", "-")
        return f'<{found[1]} class="{kind}"><strong class="tag">{found[2]}</strong>'

    return Markup(_MARKED.sub(marked, html))

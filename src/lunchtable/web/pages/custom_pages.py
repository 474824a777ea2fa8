"""The pages that a game adds in its `pages` module. Each runs on a thread or in a worker."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lunchtable.engine import BadInput, GameSpec
from lunchtable.engine.registry import find_game
from lunchtable.kit.pages import Download, NewDeck, OpenTable, Page, Show, Simulate, Watched
from lunchtable.tables.actions.people import presets, token_recovery
from lunchtable.tables.model.errors import Locked
from lunchtable.tables.runtime.repository import PAGE, Repository
from lunchtable.tables.views import outbound
from lunchtable.web.caller import Caller
from lunchtable.web.decks import DeckCaller, decks_opened_by
from lunchtable.web.downloads import download
from lunchtable.web.fairness import FairnessRequest, checked_request
from lunchtable.web.html.cookies import browser_key, deck_keys, key_of, list_decks, offer_key
from lunchtable.web.html.form_data import Posted, posted
from lunchtable.web.html.rendering import Look, look_of, redirect
from lunchtable.web.html.rules_form import first_settings
from lunchtable.web.limits import HEAVY_JOBS, LIGHT_JOBS
from lunchtable.web.pages import passphrase
from lunchtable.web.pages.fairness import fairness_page
from lunchtable.web.pages.game_pages import game_of
from lunchtable.web.passphrase import NeedsPassphrase
from lunchtable.web.site import site_of
from lunchtable.web.workers.pool import in_spare_thread, repository_at

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageVisit:
    posted: bool
    form: Mapping[str, str]
    files: Mapping[str, bytes]
    _game: str
    _root: str
    _browser_key: str
    _deck_keys: Sequence[str]
    _repository: Callable[[], Repository]

    def watch(self, table: str) -> Watched:
        spec, repository = find_game(self._game), self._repository()
        opened = repository.open(table)
        if not opened.may_read(token_recovery.recover(opened, self._browser_key)):
            raise Locked
        if opened.spec is not spec or not opened.game:
            raise BadInput(f"That is not a {spec.title} table that has started.")
        log = outbound.lines(opened, None, repository.log(opened, opened.record.seq - PAGE))
        return Watched(opened.game.view(None), opened.names, opened.options, log)

    def my_decks(self) -> dict[str, str]:
        found = decks_opened_by(self._repository().store, self._deck_keys)
        return {self._root + keys.path: it.name for keys, it in found if it.game == self._game}

    def has_photo(self, path: str) -> bool:
        return self._repository().store.photos.has(path)


class NewTable(NamedTuple):
    host_name: str
    options: bytes
    """Checked, and as JSON."""
    backstory: list[tuple[str, str]]


Answer = Response | FairnessRequest | NewTable | NewDeck


@cache
def pages_of(spec: GameSpec) -> dict[str, Page]:
    try:
        module = spec.part("pages")
        return {each.path: each for each in (module.PAGES if module else ())}
    except Exception:  # the home page lists every game's
        log.exception("The pages.py of %r cannot be loaded.", spec.name)
        return {}


async def custom_page(request: Request) -> Response:
    spec, caller, path = game_of(request), Caller(request, None), request.path_params["path"]
    if not (wanted := (await in_spare_thread(pages_of, spec)).get(path)):
        raise HTTPException(404)
    caller.spend("downloads and tools")
    site, sent = caller.site, await read_form(request)
    job = partial(_run_handler, spec.name, path, look_of(request))
    if wanted.heavy:
        queue = HEAVY_JOBS if request.method == "POST" else LIGHT_JOBS  # a GET carries little work
        answer = await site.workers.run(queue, job, visit_of(request, spec, sent))
    else:
        visit = visit_of(request, spec, sent, lambda: site.service.repository)
        answer = await site.workers.run_in_thread(job, visit)
    return await respond(request, caller, spec, sent, answer)


async def read_form(request: Request) -> Posted:
    is_post = request.method == "POST"
    return passphrase.restore_held_form(await posted(request)) if is_post else Posted({}, {})


def visit_of(
    request: Request,
    spec: GameSpec,
    sent: Posted,
    repository: Callable[[], Repository] | None = None,
) -> PageVisit:
    """Without a `repository`, it is for a worker, which connects for itself."""
    site = site_of(request)
    return PageVisit(
        request.method == "POST",
        {**request.query_params, **sent.form},
        sent.files,
        spec.name,
        site.root,
        browser_key(request),
        deck_keys(request),
        repository or partial(repository_at, site.config.db),
    )


async def respond(
    request: Request, caller: Caller, spec: GameSpec, sent: Posted, answer: Answer
) -> Response:
    if isinstance(answer, Response):
        return offer_key(request, answer)
    if request.method != "POST":
        raise HTTPException(405)  # a link on another site must not make tables, or set bots to work
    if isinstance(answer, FairnessRequest):
        return fairness_page(request, spec, answer)
    caller.passphrase = sent.form.get("passphrase", "")
    try:
        if isinstance(answer, NewDeck):
            return await _start_deck(request, caller, spec, answer)
        return await _set_table(
            request, caller, spec, {**request.query_params, **sent.form}, answer
        )
    except NeedsPassphrase as error:
        return await in_spare_thread(passphrase.passphrase_page, request, spec, sent, str(error))


async def _set_table(
    request: Request, caller: Caller, spec: GameSpec, form: Mapping[str, str], new: NewTable
) -> Response:
    caller.key = key_of(request, {**form, "options": new.options.decode()})
    options = msgspec.json.decode(new.options, type=spec.options)
    table = await caller.set_table(
        spec,
        new.host_name,
        options,
        first_settings(form),
        new.backstory,
        presets.begin_with_recommended,
    )
    return passphrase.redirect_to_new_table(request, caller, table)


async def _start_deck(request: Request, caller: Caller, spec: GameSpec, new: NewDeck) -> Response:
    keys = (await DeckCaller.create(caller, spec, new)).keys
    response = redirect(request, keys.path)
    list_decks(request, response, [keys.best, *deck_keys(request)])
    return passphrase.remember(request, caller, response)


def _run_handler(game: str, path: str, look: Look, visit: PageVisit) -> Answer:
    spec = find_game(game)
    return converted(spec, look, visit, pages_of(spec)[path].handler(visit))


def converted(
    spec: GameSpec,
    look: Look,
    visit: PageVisit,
    answer: Show | Download | OpenTable | Simulate | NewDeck,
) -> Answer:
    """A handler's result in our own types, since a game's may not pickle."""
    match answer:
        case Show(template, context, status):
            shown = look.page(template, context, spec, status)
            if visit.posted:  # kept for the Back button, which would otherwise ask to send it again
                shown.headers["Cache-Control"] = "private, no-cache"
            return shown
        case Download():
            return download(answer)
        case Simulate():
            return checked_request(spec, answer)
        case OpenTable(host_name, given, backstory):
            options = msgspec.json.encode(spec.read_options(given))
            return NewTable(host_name, options, list(backstory))
        case NewDeck():
            return answer

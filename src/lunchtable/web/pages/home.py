"""The home page, and the site's other pages that belong to no game."""

import asyncio
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from lunchtable.engine import GameSpec
from lunchtable.engine.registry import installed_games
from lunchtable.tables.outbound import State, common_state
from lunchtable.web.pages.cookies import my_tables, set_cookie
from lunchtable.web.pages.form_data import posted
from lunchtable.web.pages.game_pages import pages_of
from lunchtable.web.pages.rendering import THEMES, page, redirect
from lunchtable.web.site import site_of


class MyTable(NamedTuple):
    game: GameSpec
    state: State
    created_at: float
    my_turn: bool


async def home(request: Request) -> Response:
    def shown() -> Response:
        games = {
            spec: [p for p in pages_of(spec).values() if p.title] for spec in installed_games()
        }
        return page(request, "site/home.html", {"games": games, "mine": _mine(request)})

    return await asyncio.to_thread(shown)


async def about(request: Request) -> Response:
    return page(request, "site/about.html", {"games": installed_games()})


async def set_theme(request: Request) -> Response:
    theme = (await posted(request)).form.get("theme", "")
    response = redirect(request, _came_from(request))
    set_cookie(request, response, "theme", theme if theme in THEMES else "")
    return response


def _mine(request: Request) -> list[MyTable]:
    """Those waiting for me first, finished ones last, and otherwise the latest visited first."""
    marks, mine = my_tables(request), []
    for table in site_of(request).service.repository.open_many(list(marks)) if marks else ():
        places = enumerate(table.record.places)
        held = tuple(seat for seat, place in places if place.token_hash.startswith(marks[table.id]))
        if held:
            mine.append(
                MyTable(
                    table.spec,
                    common_state(table),
                    table.record.created_at,
                    bool(table.to_move(held)),
                )
            )
    order = list(marks)
    return sorted(
        mine,
        key=lambda m: (not m.my_turn, m.state.status == "over", order.index(m.state.table)),
    )


def _came_from(request: Request) -> str:
    """A path on this site, whatever the header says."""
    try:
        referrer = urlsplit(request.headers.get("referer", ""))
    except ValueError:
        return "/"
    path = referrer.path.removeprefix(site_of(request).root).lstrip("/\\")
    return f"/{path}?{referrer.query}".rstrip("?")

"""What a browser remembers: a token for each table, and a short list of its tables."""

from collections.abc import Mapping
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from lunchtable.tables.dice import sha256
from lunchtable.tables.table import HOLDER_LETTERS, MAX_TOKEN_LENGTH, holder_of, new_token
from lunchtable.web.site import site_of

LIFETIME_SECONDS = 400 * 86400
"""The most that browsers allow. Each visit renews it."""
MOST_TABLES = 60
WATCHING_SECONDS = 30 * 86400


def token_of(connection: HTTPConnection[Any]) -> str | None:
    """A browser has one from its first look at a table, so sitting down twice takes one seat."""
    token = connection.cookies.get("seat", "")
    return token if 0 < len(token) <= MAX_TOKEN_LENGTH else None


def key_of(request: Request, form: Mapping[str, str]) -> str | None:
    """The request key for setting a table. Its cookie changes once the browser has got there."""
    asked = {name: value for name, value in form.items() if not name.startswith("_")}
    own = request.cookies.get("next", "")
    return sha256(ascii((own, asked))) if len(own) == len(new_token()) else None


def offer_key(request: Request, response: Response) -> Response:
    if "next" not in request.cookies:
        set_cookie(request, response, "next", new_token())
    return response


def my_tables(request: Request) -> dict[str, str]:
    """Table ids, latest first, each with the start of its token's hash."""
    pairs = (each.partition("-") for each in request.cookies.get("tables", "").split("."))
    usable = [
        (table, mark) for table, _, mark in pairs if table.isalnum() and len(mark) == HOLDER_LETTERS
    ]
    return dict(usable[:MOST_TABLES])


def remember_seat(request: Request, response: Response, table_id: str, token: str) -> None:
    set_cookie(request, response, "seat", token, f"/t/{table_id}")
    others = {table: mark for table, mark in my_tables(request).items() if table != table_id}
    _list_tables(request, response, {table_id: holder_of(token), **others})


def forget_seat(request: Request, response: Response, table_id: str) -> None:
    set_cookie(request, response, "seat", "", f"/t/{table_id}", seconds=0)
    _list_tables(request, response, {t: m for t, m in my_tables(request).items() if t != table_id})


def _list_tables(request: Request, response: Response, tables: Mapping[str, str]) -> None:
    """A table that drops off the list takes its cookie with it, so that they do not pile up."""
    listed = list(tables.items())
    set_cookie(request, response, "tables", ".".join(map("-".join, listed[:MOST_TABLES])))
    for table_id, _ in listed[MOST_TABLES:]:
        set_cookie(request, response, "seat", "", f"/t/{table_id}", seconds=0)


def set_cookie(
    request: Request,
    response: Response,
    name: str,
    value: str,
    path: str = "",
    seconds: int = LIFETIME_SECONDS,
) -> None:
    site = site_of(request)
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=site.root + path or "/",
        secure=request.url.is_secure or site.config.public_url.startswith("https:"),
        httponly=True,
        samesite="lax",
    )

"""Middleware for every request: the sub-path, the origin check, limits and safe headers."""

import logging
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lunchtable.tables.model.errors import NotAllowed
from lunchtable.web.limits import TooLarge, address_of, body_limit
from lunchtable.web.site import Site

log = logging.getLogger("lunchtable.requests")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_NEEDS_NO_POLICY = re.compile(r"/assets/.*\.(js|css)")
"""These run under the policy of the page that loads them, and a table loads dozens."""
_SECRET = re.compile(r"(?:(?<=/seat/)|(?<=/decks/)).+", re.DOTALL)

Refuse = Callable[[Request, Exception], Awaitable[Response]]


class Guard:
    def __init__(self, app: ASGIApp, site: Site, refuse: Refuse) -> None:
        self._app = app
        self._site = site
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        # A proxy may pass the sub-path on or take it off. From here on, it is off.
        root = self._site.root
        if root and f"{scope['path']}/".startswith(f"{root}/"):
            scope["path"] = scope["path"].removeprefix(root) or "/"
        if scope["type"] == "http":
            return await self._http(scope, receive, send)
        if self._from_another_site(HTTPConnection(scope)):
            return await send({"type": "websocket.close", "code": 1008})
        return await self._app(scope, receive, send)

    async def _http(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, limit = Request(scope), body_limit(scope["path"])
        sender = _ResponseSender(scope, send)
        try:
            self._check_request(request, limit)
            await self._app(scope, _limit_body(receive, limit), sender.send)
        except Exception as error:  # Starlette's own error page would lack our headers
            if sender.begun:
                raise
            response = await self._refuse(request, error)
            await response(scope, receive, sender.send)

    def _check_request(self, request: Request, limit: int) -> None:
        self._site.limits.spend("requests", address_of(request))
        if request.method not in ("GET", "HEAD") and self._from_another_site(request):
            raise NotAllowed("That request came from another site, so it was not carried out.")
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            raise TooLarge(limit)

    def _from_another_site(self, connection: HTTPConnection[Any]) -> bool:
        """Browsers say where a request comes from. Scripts do not, and carry no one's cookies."""
        headers = connection.headers
        if "sec-fetch-site" in headers:
            return headers["sec-fetch-site"] not in ("same-origin", "none")
        if "origin" not in headers:
            return False
        ours = (headers.get("host"), urlsplit(self._site.config.public_url).netloc or None)
        return headers["origin"].partition("://")[2] not in ours


def _limit_body(receive: Receive, limit: int) -> Receive:
    """For a body that comes in chunks, with no length declared."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise TooLarge(limit)
        return message

    return receive_within_limit


class _ResponseSender:
    """Adds the security headers to a response, and logs it."""

    def __init__(self, scope: Scope, send: Send) -> None:
        self.begun = False
        self._scope = scope
        self._send = send
        self._started_at = time.perf_counter()

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.begun = True
            headers = message["headers"] = list(message.get("headers", ()))
            headers.append((b"x-content-type-options", b"nosniff"))
            if not (message["status"] == 200 and _NEEDS_NO_POLICY.fullmatch(self._scope["path"])):
                headers.append((b"content-security-policy", POLICY.encode()))
            headers.append((b"referrer-policy", _referrer_policy(self._scope)))
            if not any(name == b"cache-control" for name, _ in headers):
                headers.append((b"cache-control", b"no-store"))
            _log(self._scope, message["status"], time.perf_counter() - self._started_at)
        await self._send(message)


def _referrer_policy(scope: Scope) -> bytes:
    """An address with a key in it is not sent on, or it would end up in a proxy's log.

    With `no-referrer`, browsers would also leave out the origin of the page's own forms.
    """
    has_key = _SECRET.search(scope["path"].lower()) or b"key=" in scope["query_string"]
    return b"strict-origin" if has_key else b"same-origin"


def _log(scope: Scope, status: int, seconds: float) -> None:
    level = logging.INFO if status >= 400 and status != 404 else logging.DEBUG
    if log.isEnabledFor(level):
        path = _SECRET.sub("(token)", scope["path"])[:200]
        log.log(level, "%s %r %d in %.0f ms", scope["method"], path, status, seconds * 1000)

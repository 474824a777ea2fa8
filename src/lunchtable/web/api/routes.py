"""The API's endpoints as Starlette routes."""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from lunchtable.web.api import handlers  # noqa: F401 (it registers the endpoints)
from lunchtable.web.api.endpoint import ENDPOINTS, TABLE, Endpoint, json_response
from lunchtable.web.api.openapi import openapi_document
from lunchtable.web.api.socket import live_state
from lunchtable.web.site import site_of


def api_routes() -> list[BaseRoute]:
    paths = dict.fromkeys(each.path for each in ENDPOINTS)
    return [
        WebSocketRoute(f"{TABLE}/live", live_state),
        *(_route(path, [each for each in ENDPOINTS if each.path == path]) for path in paths),
        Route("/api/openapi.json", _openapi),
    ]


def _route(path: str, endpoints: Sequence[Endpoint]) -> Route:
    """One route a path, so that a 405 lists all of its methods."""
    by_method = {each.method: each for each in endpoints}

    async def respond(request: Request) -> Response:
        method = "GET" if request.method == "HEAD" else request.method
        return await by_method[method].respond(request)

    return Route(path, respond, methods=list(by_method))


async def _openapi(request: Request) -> Response:
    return json_response(openapi_document(ENDPOINTS, site_of(request).root))

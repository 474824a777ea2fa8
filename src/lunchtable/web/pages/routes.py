"""Every page's address."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from lunchtable.web.pages import game_pages, home, static, trial
from lunchtable.web.pages.rendering import page
from lunchtable.web.pages.table import actions, history, moves
from lunchtable.web.pages.table.page import seat_link, table_page
from lunchtable.web.pages.table.socket import live_page
from lunchtable.web.refusals import Refusal


def page_routes() -> list[BaseRoute]:
    return [
        Route("/", home.home),
        Route("/about", home.about),
        Route("/theme", home.set_theme, methods=["POST"]),
        Route("/static/verdict.css", trial.stylesheet),
        Route("/static/{path:path}", static.site_file),
        Route("/t/{table}", table_page),
        Route("/t/{table}/screen", table_page),
        WebSocketRoute("/t/{table}/live", live_page),
        Route("/t/{table}/seat/{token}", seat_link),
        Route("/t/{table}/move", moves.post_move, methods=["POST"]),
        Route("/t/{table}/log", history.history),
        Route("/t/{table}/chat", history.history),
        Route("/t/{table}/story", history.read_story),
        Route("/t/{table}/export", history.keepsake),
        Route("/t/{table}/dice", history.check_dice),
        Route("/t/{table}/{action}", actions.post_action, methods=["POST"]),
        Route("/t/{table}/{action}", actions.confirm_action),
        Route("/games/{game}/new", game_pages.new_table, methods=["GET", "POST"]),
        Route("/games/{game}/rules", game_pages.rules),
        Route("/games/{game}/static/{path:path}", static.game_file),
        Route("/games/{game}/{path:path}", game_pages.own_page, methods=["GET", "POST"]),
    ]


def error_page(request: Request, refusal: Refusal) -> Response:
    words = moves.words_in(getattr(request.state, "typed", {}))
    context = {"status": refusal.status, "message": refusal.body.message, "words": words}
    response = page(request, "site/error.html", context, status=refusal.status)
    response.headers.update(refusal.headers)
    return response

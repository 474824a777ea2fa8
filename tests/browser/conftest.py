from contextlib import ExitStack

import pytest
from msgspec import to_builtins

from lunchtable.engine.registry import find_game
from tests.support.browser import Visitor
from tests.support.club import LONGER
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "tables.db") as running:
        yield running
    assert "Traceback" not in running.last_log


@pytest.fixture
def short(game):
    """House rules for a short game: three goals, or a third of the built-in deck."""
    if game == "nerds-unite":
        cards = to_builtins(find_game(game).read_options({}).deck)["cards"]
        return {"deck": {"cards": cards[::3]}, "courtesy_seconds": 600}
    return LONGER.get(game)


@pytest.fixture
def visit(chromium):
    """Opens an address in a fresh browser."""
    with ExitStack() as browsers:

        def visit(url=None, kind=Visitor, **how):
            visitor = browsers.enter_context(kind(chromium, **how))
            if url:
                visitor.open(url)
            return visitor

        yield visit

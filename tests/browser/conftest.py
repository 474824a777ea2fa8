from contextlib import ExitStack

import pytest

from tests.support.browser import Visitor
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "tables.db") as running:
        yield running
    assert "Traceback" not in running.last_log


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

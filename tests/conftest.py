import gc

import pytest
from hypothesis import settings

pytest_plugins = [
    f"tests.support.{name}"
    for name in ("luck", "programs", "command", "postgres", "club", "webhooks")
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

gc.set_threshold(20_000)

NEED_A_PROGRAM = {"chromium", "postgres", "nginx"}


def pytest_collection_finish():
    """Spare the garbage collector from going through every module and test again and again."""
    gc.freeze()


def pytest_itemcollected(item):
    """Asking for one of these fixtures makes a test slow, so that none can forget to say so."""
    if NEED_A_PROGRAM.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def no_stage_fails(request, caplog):
    """A fault in a `stage.py` is only logged, so without this no test would fail on it."""
    yield
    if not request.node.get_closest_marker("broken_stage"):
        assert not [each for each in caplog.get_records("call") if "stage.py of" in each.message]

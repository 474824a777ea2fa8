"""The released manual's programs still run. Those about Pig are with the plug-ins."""

import pytest

from lunchtable import lab
from tests.release.surface import V1


def example(name):
    return (V1 / "manual" / f"{name}.py").read_text()


@pytest.mark.parametrize(("name", "lines"), [("lab-1", 2), ("balance-nerdball-1", 1)])
@pytest.mark.parametrize("games", [20, pytest.param(None, marks=pytest.mark.slow, id="in-full")])
def test_the_lab(name, lines, games, monkeypatch, capsys):
    if games:
        simulate, fewer = lab.simulate, {"games": games, "jobs": 1}
        monkeypatch.setattr(lab, "simulate", lambda game, **how: simulate(game, **how | fewer))
    exec(example(name), {"__name__": "__main__"})
    assert len(capsys.readouterr().out.splitlines()) == lines


def test_a_bot_for_any_game(server, monkeypatch, capsys):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    defined = {}
    exec(example("api-1").replace("http://127.0.0.1:8000", server.url), defined)
    defined["http"].close()
    assert capsys.readouterr().out == defined["state"]["result"]["headline"] + "\n"


@pytest.mark.slow
def test_a_board_in_a_browser(chromium, tmp_path):
    defined = {}
    imports = "from tests.support.browser import Visitor\nfrom tests.support.server import Server\n"
    exec(imports + example("boards-1"), defined)
    defined["test_board"](chromium, tmp_path)

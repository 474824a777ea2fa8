"""The pages that a game adds."""

from dataclasses import replace

from lunchtable.engine.registry import find_game
from lunchtable.web.pages.custom_pages import pages_of


def test_a_game_whose_pages_cannot_be_loaded_has_none(tmp_path, monkeypatch, caplog):
    (package := tmp_path / "broken_pages").mkdir()
    (package / "pages.py").write_text("PAGES = [")
    monkeypatch.syspath_prepend(tmp_path)
    assert pages_of(replace(find_game("nerdball"), package=package.name)) == {}
    assert "SyntaxError" in caplog.text

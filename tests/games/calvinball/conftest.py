"""One short game, for the tests of all that reports on a game."""

import pytest

from tests.games.calvinball.tables import H, T, new_game, post


@pytest.fixture
def game():
    return new_game()


@pytest.fixture
def records(game):
    return [
        post(game, "open", then=(4, 2, 13, T, H)),
        post(game, "recite", poem="Roses\nare red", narration="Whoosh.", then=(4, 1, 2, T, T)),
        post(game, then=(5, 4, 8, T, H)),
    ]

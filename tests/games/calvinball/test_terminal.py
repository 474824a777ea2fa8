import pytest
from rich.console import Console

from lunchtable.games.calvinball import terminal
from tests.support.scripted import NAMES


@pytest.mark.usefixtures("records")
def test_the_terminal_board_shows_the_score_the_ball_and_the_dice(game):
    console = Console(width=80)
    with console.capture() as screen:
        console.print(terminal.board(game.view(0), 0, NAMES))
    for words in ("Calvin 1, Hobbes 0", "the Oogy 26-Q line", "Wickets", "Corollary Zone"):
        assert words in screen.get()

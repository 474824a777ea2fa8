from rich.console import Console

from lunchtable.games.calvinball import terminal
from tests.games.calvinball.tables import H, facing
from tests.support.scripted import NAMES


def rows(game):
    console = Console(width=80)
    with console.capture() as screen:
        console.print(terminal.board(game.view(0), 0, NAMES))
    return screen.get().splitlines()


def test_the_board_shows_the_ball_and_the_dice():
    shown = "".join(rows(facing((5, 4, 8, H, H), ball=26)))
    for words in ("the Oogy 26-Q line", "Wickets", "Corollary Zone", "8 Qs"):
        assert words in shown


def test_the_board_fits_ten_rows_whatever_is_rolled():
    games = [facing((a, r, 20, H, H), ball=41) for a in range(1, 7) for r in range(1, 5)]
    assert max(len(rows(game)) for game in games) <= 10

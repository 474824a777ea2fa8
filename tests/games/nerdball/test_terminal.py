from rich.console import Console

from lunchtable.games.nerdball import terminal
from lunchtable.games.nerdball.rules.moves import Tell
from tests.games.nerdball.gym import after_a_hit
from tests.support.scripted import NAMES, play


def test_the_terminal_shows_the_dice_and_obeys_nothing_in_a_players_text():
    game = after_a_hit()
    play(game, 0, Tell("[red]Soup\x1b[2J"))
    console = Console(width=100, color_system=None)
    with console.capture() as screen:
        console.print(terminal.board(game.view(0), 0, NAMES))
    assert "2d4  2d6" in screen.get()
    assert "[red]Soup\ufffd[2J" in screen.get()

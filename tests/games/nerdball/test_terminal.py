from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console

from lunchtable.games.nerdball import terminal
from tests.games.nerdball.gym import give, gym, throw
from tests.support.scripted import NAMES


def drawn(game, names=NAMES):
    console = Console(width=80, color_system=None)
    with console.capture() as screen:
        console.print(terminal.board(game.view(0), 0, names))
    return screen.get()


def test_the_terminal_shows_the_dice_and_obeys_nothing_in_a_players_text():
    screen = drawn(gym(), ["[red]A\x1b[2J"])
    assert "2d4 2d6 1d8" in screen
    assert "[red]A\ufffd[2J" in screen


def test_a_bullys_target_is_named_before_the_roll():
    assert "Ben’s nerd, Polly" in drawn(gym(2, out=[0]))


def test_the_fullest_board_fits_ten_rows_with_every_count_in_sight():
    game = gym(8)
    for seat in range(1, 8):
        give(game, seat, "+-" * 10)
    game.players[0] = replace(
        game.players[0], sheet=replace(game.players[0].sheet, nerd_name="名" * 60)
    )
    throw(game, 8, 3, 3)
    screen = drawn(game, ["Wolfeschlegelstein " * 2] * 8)
    assert len(screen.splitlines()) == 10
    assert max(map(cell_len, screen.splitlines())) <= 80
    assert (screen.count("10 good, 10 bad"), "8d12" in screen) == (7, True)

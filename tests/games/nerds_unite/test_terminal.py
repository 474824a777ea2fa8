from rich.cells import cell_len
from rich.console import Console

from lunchtable.games.nerds_unite import terminal
from lunchtable.games.nerds_unite.rules.moves import Roll
from lunchtable.games.nerds_unite.rules.options import HouseRules
from tests.games.nerds_unite.setups import ADA, BEN, DECK, nerd, open_battle, positions, table
from tests.support.scripted import NAMES, play


def drawn(game, seat, names=NAMES):
    console = Console(width=100, color_system=None)
    with console.capture() as capture:
        console.print(terminal.board(game.view(seat), seat, names))
    return capture.get()


def test_the_terminal_shows_the_battle_and_the_fighters_odds():
    game = table(nerd(["coach", "plus 5"], owns=["comic", "comic"]))
    open_battle(game)
    screen = drawn(game, ADA)
    assert "30 of 30 HP" in screen
    assert "Ada has 3 dice: 53% to win" in screen  # 4243/8000
    assert "plus 5" in screen
    assert "plus 5" not in drawn(game, None)


def test_the_terminal_obeys_nothing_in_a_name():
    screen = drawn(table(), ADA, ["[red]A\x1b[2J", "B", "C"])
    assert "[red]A" in screen
    assert "\x1b" not in screen


def test_collected_cards_are_listed_with_their_points():
    game = table(nerd(owns=["comic", "relic"]))
    assert "Yours: relic (3), comic (1)" in drawn(game, ADA)
    assert "3+1  relic (3), comic (1)" in drawn(game, BEN)


def six_at_a_table():
    for faces in ([2, 2, 2], [1]):  # each asks which collectible goes, as random games seldom do
        game = table(*(nerd(["coach", "hug"], owns=["comic", "relic"]) for _ in range(6)))
        open_battle(game)
        play(game, ADA, Roll(), faces)
        yield game
    for seed in range(10):
        yield from positions(HouseRules(deck=DECK), 6, seed)


def test_every_phase_fits_ten_rows_of_eighty_columns():
    names, phases = [letter * 40 for letter in "ABCDE名"], set()
    for at, game in enumerate(six_at_a_table()):
        if type(game.phase) not in phases or at % 25 == 0:
            phases.add(type(game.phase))
            rows = drawn(game, [*game.waiting(), ADA][0], names).splitlines()
            assert 6 <= len(rows) <= 10
            assert max(map(cell_len, rows)) <= 80
    assert len(phases) == 8

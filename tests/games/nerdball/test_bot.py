from random import Random

import pytest

from lunchtable.games.nerdball.bot import choose, reason
from lunchtable.games.nerdball.rules.moves import Reroll, Stand, Throw
from tests.games.nerdball.gym import first_move, give, gym, played, throw
from tests.support.scripted import NAMES


def bot_move(game, seat=0, rng=None):
    return choose(game.view(seat), game.moves(seat), rng or Random(0))


@pytest.mark.parametrize(
    ("out", "faces", "kind"),
    [((), (5, 1), Stand), ((), (1, 3), Reroll), ((0,), (5, 1), Reroll), ((0,), (1, 3), Stand)],
)
def test_a_nerd_rerolls_a_knockout_and_a_bully_rerolls_a_catch(out, faces, kind):
    game = give(gym(2, out=out, dice="fair-fight"), len(out), "+-")
    throw(game, 8, *faces)
    move = bot_move(game)
    assert isinstance(move, kind)
    assert ("bullies" if out else "nerds") in reason(game.view(0), move, NAMES)


def test_a_nerd_keeps_a_hit_that_wins_the_game():
    game = give(gym(box=[12]), 0, "+")
    throw(game, 8, 2, 9)
    assert bot_move(game) == Stand()


def test_a_nerd_throws_the_largest_die_but_gives_up_the_smallest_to_a_hopeless_tie():
    game = gym(2, dice="fair-fight")
    assert bot_move(game) == Throw(8)
    throw(game, 8, 8, 8)
    assert bot_move(game) == Throw(4)


@pytest.mark.parametrize(("side", "without_rerolls"), [("nerds", 0.5526), ("bullies", 0.3383)])
def test_the_bot_lifts_its_side_by_ten_points_over_never_rerolling(side, without_rerolls):
    def one_side(game, seat, rng):
        return (bot_move if game.turn.as_bully == (side == "bullies") else first_move)(
            game, seat, rng
        )

    results = [played(2, one_side, seed, dice="fair-fight")[0].result() for seed in range(600)]
    assert sum(result.outcome == side for result in results) / 600 > without_rerolls + 0.1

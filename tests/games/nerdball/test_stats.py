from collections import Counter

from lunchtable.games.nerdball import stats
from tests.games.nerdball.gym import gym, narrating, played, throw


def test_the_lab_counts_as_many_rerolls_as_there_are_crossed_out_flashbacks():
    game, events = played(4, narrating, seed=2, dice="fair-fight")
    counts = Counter()
    stats.count(game, events, counts)
    totals = {row.label: row.total for row in list(stats.breakdowns(counts))[1].rows}
    crossed = Counter(f.positive for p in game.players for f in p.flashbacks if f.crossed_out)
    assert crossed.total() > 0
    assert (totals["Rerolls by nerds"], totals["Rerolls by bullies"]) == (
        crossed[True],
        crossed[False],
    )


def test_a_knockout_on_the_first_of_four_rolls_is_a_quarter_of_the_way_in():
    game, counts = gym(2), Counter()
    rolls = [throw(game, game.bowl[-1], *faces) for faces in [(1, 5), (2, 1), (2, 1), (1, 5)]]
    stats.count(game, [event for roll in rolls for event in roll.events], counts)
    assert counts[stats.FIRST_OUT] == 25

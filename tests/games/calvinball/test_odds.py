import re
from collections import Counter
from datetime import date
from functools import cache
from math import comb, sqrt
from random import Random
from statistics import mean, stdev

import icepool
import pytest

from lunchtable.engine import FastContext
from lunchtable.games.calvinball.odds import (
    describe,
    hobbes_wins_game,
    match_odds,
    outlook,
    recommend,
)
from lunchtable.games.calvinball.spec import SPEC
from tests.games.calvinball.tables import EVERY_ROLL, by_table, new_game


def by_icepool(month, **choices):
    """Who scores from the Oogy 20-Q line, as an exact absorbing chain. -1 is Calvin's goal."""

    @cache
    def step(ball):
        if ball < 0:
            return ball
        ends = Counter()
        for faces in EVERY_ROLL:
            carrier, _, _, end = by_table(ball, faces, month, **choices)
            ends[end if 0 < end < 60 else {"Calvin": -1, "Hobbes": -2}[carrier]] += 1
        return icepool.Die(ends)

    return icepool.Die([20]).map(step, repeat="inf", star=False)


@pytest.mark.parametrize(
    ("month", "choices"), [(10, {"recited": True}), (2, {"recited": False, "backward": True})]
)
@pytest.mark.slow
def test_the_odds_agree_with_icepool(month, choices):
    exact, ours = by_icepool(month, **choices), match_odds(month, **choices)[20]
    assert ours.calvin == pytest.approx(float(exact.probability(-1)), abs=1e-12)
    assert ours.hobbes == pytest.approx(float(exact.probability(-2)), abs=1e-12)


def test_r_and_y_months_mirror_each_other_and_the_rest_are_even():
    for ball in range(1, 60):
        assert match_odds(11)[ball].hobbes == pytest.approx(match_odds(5)[60 - ball].calvin)
        assert match_odds(4)[ball].hobbes == pytest.approx(0.5)


@pytest.mark.parametrize("dock", [0, 10])
def test_the_odds_agree_with_simulation_of_the_real_rules(dock):
    games, hobbes, plays = 10_000, 0, []
    ctx = FastContext(Random(5), date(2026, 10, 1))
    options = SPEC.read_options({"first_to": 1, "start": {"ball": 8}})
    for _ in range(games):
        game, posts = SPEC.game.start(1, options, ctx), 0
        while not game.over():
            # The first offer gives the poem or corollary, and declines the Bag Flag.
            move = game.moves(0)[0]
            game.apply(0, type(move)(dock=dock) if game.position.dockable else move, ctx)
            posts += 1
        ctx.events.clear()
        hobbes += game.position.hobbes
        plays.append(posts - 1)
    exact = match_odds(10, dock=dock)[8]
    assert hobbes / games == pytest.approx(exact.hobbes, abs=4 * 0.5 / sqrt(games))
    assert sum(plays) / games == pytest.approx(exact.plays, abs=4 * stdev(plays) / sqrt(games))


@pytest.mark.parametrize("goals", [1, 2, 7])
def test_a_race_to_n_goals_is_the_best_of_2n_minus_1_matches(goals):
    later = 2 * goals - 2

    def at_least(wins):
        return sum(comb(later, k) * 0.6**k * 0.4 ** (later - k) for k in range(wins, later + 1))

    expected = 0.9 * at_least(goals - 1) + 0.1 * at_least(goals)
    assert hobbes_wins_game(goals, 0.9, 0.6) == pytest.approx(expected)


def test_a_very_long_race_does_not_underflow():
    assert hobbes_wins_game(20_000, 0.5, 0.5) == pytest.approx(0.5)


def test_the_lobby_is_told_what_each_house_rule_does():
    said = {(line.rule, line.value): line.text for line in outlook(new_game().options, 2)}
    assert f"{match_odds(10)[30].hobbes:.0%}" in said["first_to", 0]
    assert said["short_corollary", "stop"] != said["short_corollary", "backward"]
    assert f"{match_odds(10, dock=10)[30].plays:.1f}" in said["max_penalty", 10]


@pytest.mark.parametrize("players", [2, 3, 12])
def test_a_recommended_game_ends_in_about_as_many_posts_as_it_says(players):
    advice, rng, lengths = recommend(players), Random(1), []
    for number in range(120):
        ctx = FastContext(rng, date(2026, number % 12 + 1, 1))
        game, posts = new_game(players, **advice.options), 0
        while not game.over():
            seat = game.waiting()[0]
            game.apply(seat, SPEC.bot(game.view(seat), game.moves(seat), rng), ctx)
            posts += 1
        lengths.append(posts)
    said = int(re.search(r"about (\d+) posts", advice.effect)[1])
    assert mean(lengths) == pytest.approx(said, abs=3 * stdev(lengths) / sqrt(len(lengths)))


def test_the_lobby_is_told_where_a_game_is_taken_up():
    assert list(describe(new_game().options)) == []
    [said] = describe(new_game(start={"ball": 34, "calvin": 1}).options)
    assert "Calvin 1, Hobbes 0, with the ball on the Boogy 26-Q line" in said

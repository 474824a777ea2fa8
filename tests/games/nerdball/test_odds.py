from collections import Counter

import icepool
import pytest

from lunchtable.games.nerdball.odds import game_odds, outlook, recommend
from lunchtable.games.nerdball.rules.dice import DICE_RULES
from lunchtable.games.nerdball.rules.options import HouseRules
from tests.games.nerdball.gym import first_move, played


@pytest.mark.parametrize("rule", DICE_RULES)
@pytest.mark.parametrize(
    ("players", "games"), [pytest.param(1, 4000, marks=pytest.mark.slow), (3, 600)]
)
def test_the_real_rules_play_out_as_calculated(players, games, rule):
    results = Counter(
        played(players, first_move, seed, dice=rule)[0].result().outcome for seed in range(games)
    )
    for outcome, chance in game_odds(players, rule)._asdict().items():
        four_sigma = 4 * (chance * (1 - chance) / games) ** 0.5
        assert results[outcome] / games == pytest.approx(chance, abs=four_sigma + 1 / games)


@pytest.mark.parametrize("rule", DICE_RULES)
@pytest.mark.parametrize("players", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_icepool_agrees(players, rule):
    bowl, box = sorted([4, 4, 6, 6, 8] * players), sorted([8, 10, 12] * players, reverse=True)

    def turn(nerds, bullies):
        def against(face, left):
            hit = (
                left - 1,
                bullies - (rule == "as-written" or (rule == "fair-fight" and face % 2 == 0)),
            )
            tie = against(face, left - 1) if left > 1 else hit
            return icepool.d(bowl[left - 1]).map(
                lambda nerd: (nerds, bullies) if nerd > face else hit if nerd < face else tie
            )

        if not nerds or not bullies:
            return nerds, bullies
        return icepool.d(box[bullies - 1]).map(
            lambda face: (nerds, bullies - 1) if face == 1 else against(face, nerds)
        )

    end = icepool.Die([(len(bowl), len(box))]).map(turn, star=True, repeat="inf")
    sides = end.map(lambda n, b: "nerds" if n else "bullies" if b else "draw", star=True)
    for outcome, chance in game_odds(players, rule)._asdict().items():
        assert chance == pytest.approx(float(sides.probability(outcome)))


def test_the_lobby_gets_a_figure_for_each_dice_rule():
    texts = {line.value: line.text for line in outlook(HouseRules(), 1)}
    assert ["96%" in texts["as-written"], "52%" in texts["fair-fight"]] == [True, True]
    assert ">99%" in next(outlook(HouseRules(), 8)).text


@pytest.mark.parametrize("players", range(1, 9))
def test_the_recommended_game_is_close_and_says_so(players):
    advice = recommend(players)
    odds = game_odds(players, HouseRules(**advice.options).dice)
    assert 0.5 < odds.nerds < 0.65
    assert f"{odds.nerds:.0%}" in advice.effect
    assert ("96%" if players == 1 else "99%") in advice.as_written

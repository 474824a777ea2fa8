from collections import Counter

import icepool
import pytest

from lunchtable.games.nerdball.odds import game_odds, outlook
from lunchtable.games.nerdball.rules.dice import DICE_RULES
from lunchtable.games.nerdball.rules.state import HouseRules
from tests.games.nerdball.gym import first_move, give, gym, played, throw


@pytest.mark.parametrize(
    ("rule", "share"), [("as-written", 0.9593), ("relentless", 0.0406), ("fair-fight", 0.5194)]
)
def test_the_solo_figures(lunchtable, rule, share):
    odds = lunchtable("odds", "nerdball", "--players", 1, "--option", f"dice={rule}", "--json").json
    assert round(odds["nerds"], 4) == share
    assert odds["nerds"] + odds["bullies"] + odds["draw"] == pytest.approx(1)


@pytest.mark.parametrize("rule", DICE_RULES)
@pytest.mark.parametrize(("players", "games"), [(1, 4000), (3, 600)])
def test_the_real_rules_play_out_as_calculated(players, games, rule):
    results = Counter(
        played(players, first_move, seed, dice=rule)[0].result().outcome for seed in range(games)
    )
    for outcome, chance in game_odds(players, rule)._asdict().items():
        four_sigma = 4 * (chance * (1 - chance) / games) ** 0.5
        assert results[outcome] / games == pytest.approx(chance, abs=four_sigma + 1 / games)


@pytest.mark.parametrize("rule", DICE_RULES)
@pytest.mark.parametrize("players", [1, 2])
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


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--players", 9], "1 to 8"), (["--option", "dice=mean"], "fair-fight")]
)
def test_bad_input_is_named(lunchtable, flags, cause):
    ran = lunchtable("odds", "nerdball", *flags)
    assert (ran.code, cause in ran.err) == (2, True)


def test_the_lobby_gets_a_figure_for_each_dice_rule():
    texts = {line.value: line.text for line in outlook(HouseRules(), 1)}
    assert ["96%" in texts["as-written"], "52%" in texts["fair-fight"]] == [True, True]
    assert "over 99%" in next(outlook(HouseRules(), 8)).text


def test_the_chances_beside_a_d4_against_a_d8_count_its_32_rolls():
    ways = {"catch": 4, "out": 7, "tie": 3, "miss": 3, "hit": 15}
    assert gym().view(0).throw_chances(4) == {outcome: n / 32 for outcome, n in ways.items()}
    assert gym(bowl=[4]).view(0).throw_chances(4)["hit"] == 18 / 32


def test_the_chances_of_a_reroll_keep_the_other_die():
    game = give(gym(), 0, "+")
    throw(game, 8, 1, 5)
    assert game.view(0).reroll_chances("bully")["out"] == 7 / 8
    assert game.view(0).reroll_chances("nerd")["miss"] == 3 / 8

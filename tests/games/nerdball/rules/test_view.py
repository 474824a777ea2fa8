from tests.games.nerdball.gym import give, gym, throw


def test_the_chances_beside_a_d4_against_a_d8_count_its_32_rolls():
    ways = {"catch": 4, "out": 7, "tie": 3, "miss": 3, "hit": 15}
    assert gym().view(0).throw_chances(4) == {outcome: n / 32 for outcome, n in ways.items()}
    assert gym(bowl=[4]).view(0).throw_chances(4)["hit"] == 18 / 32


def test_the_chances_of_a_reroll_keep_the_other_die():
    game = give(gym(), 0, "+")
    throw(game, 8, 1, 5)
    assert game.view(0).reroll_chances("bully")["out"] == 7 / 8
    assert game.view(0).reroll_chances("nerd")["miss"] == 3 / 8

"""The arithmetic: every roll, and then each ruling about it."""

import pytest

from lunchtable.engine import BadInput, IllegalMove
from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.play import Badminton, resolve
from tests.games.calvinball.tables import EVERY_ROLL, H, T, by_table, facing, new_game, post, ran


@pytest.mark.parametrize("month", range(1, 13))
@pytest.mark.parametrize(("recited", "backward"), [(True, False), (False, False), (False, True)])
def test_all_1920_rolls_agree_with_a_second_calculation(month, recited, backward):
    assert len(EVERY_ROLL) == 1920
    for faces in EVERY_ROLL:
        for ball in (1, 30, 47):
            run = resolve(ball, Rolls(*faces), month, recited=recited, backward=backward).run
            expected = by_table(ball, faces, month, recited, backward)
            assert (run.carrier, run.toward, run.distance, run.end) == expected
            assert run.goal == (expected[3] <= 0 or expected[3] >= 60)


def test_the_three_plays_of_the_worked_example():
    game = new_game(players=3)
    post(game, "open", seat=0, then=(4, 2, 13, T, H))

    post(game, "recite", seat=1, poem="A verse.", then=(2, 3, 9, T, T))
    assert ran(game) == ("Calvin", "Oogy", 52)
    assert (game.position.calvin, game.position.hobbes, game.position.ball) == (1, 0, 30)

    post(game, seat=2, then=(5, 4, 8, T, H))
    assert ran(game) == ("Hobbes", "Oogy", 10)
    assert game.position.ball == 20

    post(game, "corollary", seat=0, corollary="Life is a wicket.")
    assert ran(game) == ("Hobbes", "Boogy", 14)
    assert (game.position.calvin, game.position.hobbes, game.position.ball) == (1, 0, 34)


def test_the_action_comes_before_the_rule():
    game = facing((4, 4, 3, H, H))
    post(game, "corollary", corollary="So.")
    assert ran(game)[2] == 3 * 2 + 10


def test_every_halving_rounds_up_at_once():
    game = facing((5, 2, 9, H, H))
    post(game, "recite", poem="So.")
    assert ran(game)[2] == 10


def test_two_reversals_cancel():
    game = facing((4, 3, 5, T, H))
    post(game, month=3)
    assert ran(game) == ("Calvin", "Boogy", 10)


def test_the_perimeter_gives_the_other_side_the_full_distance_the_way_of_the_coin():
    game = facing((3, 1, 7, H, H))
    post(game)
    assert ran(game) == ("Calvin", "Oogy", 7)


def test_a_rule_changes_only_the_run_back_after_the_mallet():
    game = facing((6, 2, 7, T, T), ball=12)
    post(game, "recite", poem="So.")
    assert game.position.ball == 59 - 14


def test_a_secret_base_that_reverses_the_mallet_makes_a_goal():
    game = facing((6, 3, 1, H, T))
    post(game, month=6)
    assert (game.position.calvin, ran(game)[1]) == (1, "Oogy")


@pytest.mark.parametrize(
    ("months", "ball"), [((9, 10, 11, 12), 44), ((1, 2, 5, 7), 34), ((3, 4, 6, 8), 23)]
)
def test_the_secret_base_looks_at_the_carrier_after_the_action_and_the_month_of_the_post(
    months, ball
):
    for month in months:
        game = facing((3, 3, 7, T, T))
        post(game, month=month)
        assert (ran(game)[0], game.position.ball) == ("Hobbes", ball)
        assert game.last_play.month == month


@pytest.mark.parametrize(("rule", "distance"), [(2, 8), (4, 5)])
def test_declining_is_a_legal_choice(rule, distance):
    game = facing((1, rule, 15, H, H))
    post(game)
    assert ran(game)[2] == distance


@pytest.mark.parametrize(("house_rule", "ball"), [("stop", 30), ("backward", 37)])
def test_a_distance_below_zero_stops_or_goes_backward(house_rule, ball):
    game = facing((1, 4, 3, H, H), short_corollary=house_rule)
    post(game)
    assert game.position.ball == ball


def test_a_backward_run_can_score():
    game = facing((6, 4, 9, H, H), short_corollary="backward")
    post(game)
    assert (ran(game), game.position.hobbes) == (("Hobbes", "Oogy", 1), 1)


def test_the_bag_flag_swaps_in_another_action():
    game = facing((1, 1, 6, H, H))
    post(game, "swap-action", action=4)
    assert ran(game) == ("Calvin", "Boogy", 12)


@pytest.mark.parametrize("action", range(1, 7))
def test_the_rolled_action_cannot_be_swapped_for_itself(action):
    with pytest.raises(BadInput, match="must be one of"):
        post(facing((action, 1, 6, H, H)), "swap-action", action=action)


@pytest.mark.parametrize(
    ("kind", "fields", "distance"),
    [
        ("recite", {"poem": "So."}, 26),
        ("corollary", {"corollary": "So."}, 23),
        ("call-rule", {"rule": 2}, 7),
        ("call-rule", {"rule": 3}, 26),
        ("call-rule", {"rule": 4}, 3),
    ],
)
def test_the_bag_flag_calls_on_another_rule(kind, fields, distance):
    game = facing((1, 1, 13, H, H))
    post(game, kind, **fields)
    assert ran(game) == ("Hobbes", "Oogy", distance)


@pytest.mark.parametrize(
    ("fields", "run"),
    [
        ({}, ("Hobbes", "Oogy", 7)),
        ({"direction": "reverse", "scale": "halve", "extra": 20}, ("Hobbes", "Boogy", 24)),
        ({"possession": "swap", "scale": "double", "extra": -3}, ("Calvin", "Oogy", 11)),
        ({"extra": -20}, ("Hobbes", "Oogy", 0)),
    ],
)
def test_an_invented_action_replaces_the_rolled_one(fields, run):
    game = facing((6, 1, 7, H, H))
    record = post(game, "invent", name="The Waffle", **fields)
    assert (ran(game), game.last_play.run.start) == (run, 30)
    assert record.prose == [{"Invented action": "The Waffle"}]


def test_an_invented_distance_below_zero_follows_the_house_rule():
    game = facing((1, 1, 7, H, H), short_corollary="backward")
    post(game, "invent", name="The Waffle", extra=-20)
    assert ran(game) == ("Hobbes", "Boogy", 13)


@pytest.mark.parametrize("fields", [{"name": " "}, {"name": "A", "extra": 21}])
def test_an_invented_action_needs_a_name_and_at_most_20_more_qs(fields):
    with pytest.raises(BadInput):
        post(facing((1, 1, 7, H, H)), "invent", **fields)


def test_the_bag_flag_changes_the_pending_play_only():
    game = facing((1, 1, 6, H, H))
    post(game, "swap-action", action=4, then=(1, 1, 6, H, H))
    post(game)
    assert ran(game) == ("Hobbes", "Oogy", 6)


@pytest.mark.parametrize("rule", [2, 3, 4])
@pytest.mark.parametrize("kind", ["swap-action", "call-rule", "badminton", "invent"])
def test_nothing_can_be_changed_without_the_bag_flag(rule, kind):
    with pytest.raises(IllegalMove):
        post(facing((1, rule, 6, H, H)), kind)


def test_a_badminton_return_sends_the_last_final_distance_back_with_the_other_carrier():
    game = facing((4, 2, 3, H, H))
    post(game, "recite", poem="So.", then=(6, 1, 20, T, T))
    post(game, "badminton")
    assert (ran(game), game.position.ball) == (("Hobbes", "Oogy", 12), 30)


def test_a_badminton_return_is_not_offered_until_the_match_has_had_a_play():
    game = facing((1, 1, 20, H, H), ball=5)
    with pytest.raises(IllegalMove):
        post(game, "badminton")
    post(game, then=(1, 1, 20, H, H))
    assert game.position.hobbes == 1
    with pytest.raises(IllegalMove):
        post(game, "badminton")
    with pytest.raises(BadInput, match="earlier play"):
        resolve(30, Rolls(1, 1, 1, H, H), 10, flag=Badminton())

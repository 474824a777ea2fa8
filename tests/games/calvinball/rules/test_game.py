"""Posts, penalties, goals, turns and the end."""

from random import Random

import msgspec
import pytest

from lunchtable.engine import BadInput, IllegalMove, NeedRoll, Result
from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.state import Position
from lunchtable.games.calvinball.spec import SPEC
from tests.games.calvinball.tables import QUIET, H, T, facing, new_game, post, ran, random_posts
from tests.support.scripted import NAMES, play, scripted


def test_the_opening_post_only_rolls():
    game = new_game()
    record = post(game, "open", narration="Begin!", then=(4, 2, 13, T, H))
    assert [(roll.sides, roll.why) for roll in record.rolls] == [
        (6, "Action"),
        (4, "Rule"),
        (20, "Distance"),
        (2, "Direction"),
        (2, "Possession"),
    ]
    assert game.position == Position(30, 0, 0, Rolls(4, 2, 13, T, H))
    assert record.prose == [{"Narration": "Begin!"}]


def test_any_text_is_a_poem_but_a_blank_is_not():
    game = facing((1, 2, 4, H, H))
    with pytest.raises(BadInput, match="blank"):
        post(game, "recite", poem=" \n ")
    post(game, "recite", poem="?")
    assert ran(game)[2] == 8


def test_a_poem_stands_first_in_its_post():
    game = after_a_corollary(then=(1, 2, 4, H, H))
    record = post(game, "recite", poem="Verse", narration="Tale", dock=1)
    assert record.prose == [{"Poem": "Verse"}, {}, {"Narration": "Tale"}]


def after_a_corollary(rolls=(1, 4, 2, T, H), then=(1, 1, 1, T, H), **options):
    """By default Hobbes has run 12 Qs, from 30 to 42, and a 1-Q run toward Boogy is pending."""
    game = facing(rolls, **options)
    post(game, "corollary", corollary="Life is like stuff.", then=then)
    return game


@pytest.mark.parametrize(("dock", "ball"), [(0, 43), (4, 39), (10, 33)])
def test_a_weak_corollary_is_docked_before_the_next_play(dock, ball):
    game = after_a_corollary()
    post(game, dock=dock)
    assert game.position.ball == ball


@pytest.mark.parametrize(("dock", "options"), [(11, {}), (-1, {}), (1, {"max_penalty": 0})])
def test_a_dock_is_within_the_house_rule(dock, options):
    with pytest.raises(BadInput):
        post(after_a_corollary(**options), dock=dock)


@pytest.mark.parametrize(("rolls", "began"), [((1, 4, 2, T, H), 30), ((6, 4, 2, H, H), 1)])
def test_a_dock_never_takes_the_ball_past_where_the_run_began(rolls, began):
    game = after_a_corollary(rolls, max_penalty=25)
    docked, played = post(game, dock=25).events
    assert (docked.qs, docked.ball, played.play.ball) == (12, began, began)


def test_a_badminton_return_after_a_docked_mallet_stops_on_the_one_q_line():
    game = after_a_corollary((6, 4, 2, H, H))
    post(game, "badminton", dock=4)
    assert (ran(game), game.position.ball) == (("Calvin", "Oogy", 8), 1)


def test_a_badminton_return_reverses_the_way_that_a_backward_run_really_went():
    game = facing((1, 4, 3, T, H), short_corollary="backward")
    post(game, then=(1, 1, 1, T, H))
    post(game, "badminton")
    assert (ran(game), game.position.ball) == (("Calvin", "Boogy", 7), 30)


def test_a_corollary_that_scored_cannot_be_docked():
    with pytest.raises(IllegalMove):
        post(after_a_corollary((1, 4, 20, T, H)), dock=1)


def test_a_declined_corollary_cannot_be_docked():
    game = facing((1, 4, 15, T, H))
    post(game)
    with pytest.raises(IllegalMove):
        post(game, dock=1)


def test_only_the_next_poster_can_dock():
    game = after_a_corollary()
    post(game)
    with pytest.raises(IllegalMove):
        post(game, dock=1)


def test_a_corollary_called_by_the_bag_flag_can_be_docked():
    game = after_a_corollary((1, 1, 2, T, H))
    post(game, dock=5)
    assert game.position.ball == 38


def test_a_badminton_return_answers_the_distance_that_is_left_after_a_dock():
    game = after_a_corollary()
    post(game, "badminton", dock=5)
    assert (ran(game), game.position.ball) == (("Calvin", "Oogy", 7), 30)


@pytest.mark.parametrize(("ball", "direction"), [(5, H), (4, H), (55, T), (59, T)])
def test_reaching_or_passing_either_goal_line_scores_for_the_final_carrier(ball, direction):
    game = facing((3, 1, 5, direction, H), ball=ball)
    post(game, then=(2, 2, 2, T, T))
    assert game.position == Position(30, 1, 0, Rolls(2, 2, 2, T, T))


def test_stopping_one_q_short_is_no_goal():
    game = facing((1, 1, 5, H, H), ball=6)
    assert not post(game).revealed
    assert (game.position.ball, game.position.hobbes) == (1, 0)


def test_a_goal_reveals_the_dice_before_it_rolls_again():
    game, ctx = facing((1, 1, 5, H, H), ball=5), scripted()
    with pytest.raises(NeedRoll):
        game.apply(0, game.default(0), ctx)
    assert ctx.revealed


def test_open_order_shuts_out_only_whoever_posted_last():
    game = new_game(players=3)
    assert game.waiting() == [0, 1, 2]
    post(game, "open", seat=1)
    assert game.waiting() == [0, 2]
    assert not game.moves(1)


@pytest.mark.parametrize("order", ["open", "round-robin"])
def test_a_lone_player_may_always_post(order):
    game = facing(QUIET, order=order)
    post(game, seat=0)
    game.leave(1, scripted())
    assert game.waiting() == [0]


def test_round_robin_goes_in_turn_as_people_join_and_leave():
    game, posters = facing(QUIET, players=3, order="round-robin"), []
    for turn in range(7):
        if turn == 2:
            game.leave(1, scripted())
            game.join(3, scripted())
        posters += game.waiting()
        post(game)
    assert posters == [0, 1, 2, 3, 0, 2, 3]


@pytest.mark.parametrize("order", ["open", "round-robin"])
def test_an_empty_table_waits_for_a_late_joiner(order):
    game = facing(QUIET, players=1, order=order)
    game.leave(0, scripted())
    assert (game.waiting(), game.over()) == ([], False)
    game.join(1, scripted())
    assert game.waiting() == [1]


@pytest.mark.parametrize(("rule", "distance"), [(1, 15), (2, 8), (3, 30), (4, 5)])
def test_the_default_post_plays_the_rolls_as_they_lie(rule, distance):
    game = facing((1, rule, 15, H, H))
    play(game, 0, game.default(0), QUIET)
    assert ran(game)[2] == distance


def test_there_is_no_end_unless_first_to_is_set():
    game = facing((1, 1, 5, H, H), ball=5, hobbes=999)
    post(game)
    assert not game.over()


def test_the_goal_that_reaches_first_to_ends_the_game_and_rolls_nothing():
    game = facing((1, 1, 5, H, T), ball=5, calvin=2, hobbes=2, first_to=3)
    post(game, then=())
    assert (game.over(), game.waiting(), game.result()) == (True, (), Result("calvin"))
    assert game.headline(NAMES) == "Calvin wins, 3 to 2."


@pytest.mark.parametrize(("hobbes", "outcome"), [(0, "calvin"), (1, "level"), (2, "hobbes")])
def test_a_closed_table_goes_to_whoever_leads(hobbes, outcome):
    assert facing(QUIET, calvin=1, hobbes=hobbes).result().outcome == outcome


RUN = {"carrier": "Hobbes", "toward": "Boogy", "distance": 14, "start": 20}
ROLLS = {"action": 1, "rule": 1, "distance": 1, "direction": T, "possession": H}


def test_a_game_can_be_taken_up_in_the_middle():
    start = {"ball": 34, "calvin": 1, "rolls": ROLLS, "previous": RUN, "dockable": True}
    game = new_game(start=start)
    post(game, "badminton", dock=4)
    assert (game.position.ball, game.position.calvin) == (20, 1)


@pytest.mark.parametrize(
    ("start", "problem"),
    [
        ({"ball": 60}, "start.ball"),
        ({"calvin": -1}, "start.calvin"),
        ({"calvin": 10**30}, "cannot be over"),
        ({"rolls": {**ROLLS, "action": 7}}, "rolls.action"),
        ({"dockable": True}, "previous run"),
        ({"previous": RUN}, "does not end at the ball"),
        ({"hobbes": 3}, "already reached 3"),
        ({"bal": 3}, "unknown field"),
    ],
)
def test_an_impossible_start_is_refused(start, problem):
    with pytest.raises(BadInput, match=problem):
        new_game(start=start, first_to=3)


def test_the_state_reloads_equal_and_does_not_grow():
    game = new_game(short_corollary="backward")
    for _ in random_posts(game, 1500, Random(1)):
        saved = msgspec.json.encode(game)
        assert SPEC.load(saved, SPEC.schema) == game
        assert len(saved) < 800


def after_a_plain_run(distance=8, **options):
    """Ada has sent Hobbes from 30 toward Boogy, and another 1 Q that way is pending."""
    game = facing((1, 1, distance, T, H), **{"penalties": "any-post", **options})
    post(game, then=(1, 1, 1, T, H))
    return game


@pytest.mark.parametrize(("dock", "docked", "ball"), [(3, 3, 36), (10, 8, 31)])
def test_with_any_post_a_play_is_docked_for_a_reason(dock, docked, ball):
    game = after_a_plain_run()
    record = post(game, "penalise", dock=dock, reason="No mask", then=())
    assert record.events[0].sentence(NAMES).startswith(f"Ben docks Ada's play {docked} Qs:")
    post(game)
    assert (record.prose, game.position.ball) == ([{"Reason": "No mask"}], ball)


def test_a_plain_run_is_never_docked_without_a_reason():
    with pytest.raises(BadInput, match="reason"):
        post(after_a_plain_run(), "penalise", dock=3, reason=" ")
    with pytest.raises(IllegalMove):
        post(after_a_plain_run(), dock=3)


def test_whoever_gives_a_penalty_posts_next_unless_they_leave_and_nobody_gives_a_second():
    game = after_a_plain_run(players=3)
    post(game, "penalise", seat=2, reason="No mask", then=())
    assert game.waiting() == [2]
    game.leave(2, scripted())
    assert game.waiting() == [1]
    with pytest.raises(IllegalMove):
        post(game, "penalise", reason="Again")


def test_a_weak_corollary_is_its_own_reason():
    game = after_a_corollary(penalties="any-post")
    post(game, dock=4)
    assert game.position.ball == 39


@pytest.mark.parametrize(
    "options", [{"penalties": "corollaries"}, {"max_penalty": 0}, {"ball": 55}]
)
def test_a_plain_run_stands_without_the_house_rule_or_if_it_scored(options):
    with pytest.raises(IllegalMove):
        post(after_a_plain_run(**options), "penalise", reason="No mask")


RULE = {"name": "Hop Law", "demand": "Everybody hops."}


@pytest.mark.parametrize(
    ("action", "effects", "run", "ball"),
    [
        (4, {}, ("Calvin", "Oogy", 14), 16),
        (5, {"scale": "double", "extra": 3}, ("Hobbes", "Boogy", 11), 41),
        (2, {"direction": "reverse", "possession": "swap"}, ("Hobbes", "Boogy", 4), 34),
        (6, {"scale": "halve"}, ("Hobbes", "Oogy", 4), 55),
        (6, {"direction": "reverse"}, ("Hobbes", "Boogy", 7), 30),
        (1, {"extra": -20}, ("Hobbes", "Boogy", 0), 30),
    ],
)
def test_an_invented_rule_follows_the_rolled_action(action, effects, run, ball):
    game = facing((action, 1, 7, T, H))
    record = post(game, "invent-rule", **RULE, **effects)
    assert (ran(game), game.position.ball) == (run, ball)
    assert record.prose == [{"Invented Rule": "Hop Law", "Demand": "Everybody hops."}]


@pytest.mark.parametrize("blank", RULE)
def test_an_invented_rule_needs_a_name_and_a_demand(blank):
    with pytest.raises(BadInput, match="blank"):
        post(facing((1, 1, 7, T, H)), "invent-rule", **RULE | {blank: ""})

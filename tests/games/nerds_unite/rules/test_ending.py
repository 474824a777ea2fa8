import pytest

from lunchtable.engine import Result
from lunchtable.games.nerds_unite.rules.cards import Card, Deck
from lunchtable.games.nerds_unite.rules.moves import Roll
from lunchtable.games.nerds_unite.rules.options import HouseRules
from tests.games.nerds_unite.setups import (
    ADA,
    BEN,
    CY,
    idle,
    named,
    nerd,
    open_battle,
    positions,
    put,
    table,
)
from tests.support.scripted import NAMES, play


def leader(*hand, **rest):
    return nerd(hand or ["hug"] * 3, owns=["relic"] * 3, **rest)


@pytest.mark.parametrize(
    ("owns", "trophies", "pooled", "separate"),
    [
        (["comic", "relic"], [], 4, 4),
        ([], ["coach", "coach", "cheerleader"], 5, 5),
        ([], ["jock"], 0, 0),
        ([], ["jock", "pitcher"], 1, 0),
        ([], ["jock"] * 3 + ["pitcher"] * 3, 3, 2),
        ([], ["bully"] * 2, 0, 0),
        ([], ["bully"] * 7, 2, 2),
    ],
)
def test_points_come_from_the_table_and_never_from_the_hand(owns, trophies, pooled, separate):
    for rule, points in [("pooled", pooled), ("separate", separate)]:
        game = table(nerd(["relic", "coach"], owns, trophies=trophies), jocks_and_pitchers=rule)
        assert game.view(None).players[ADA].score.total == points


def test_the_last_cards_turn_is_finished_and_then_everyone_has_exactly_one_more():
    game = table(leader(), pile=["hug"])
    assert idle(game, 5) == [ADA, BEN, CY, ADA, BEN]
    assert (game.over(), game.result()) == (True, Result("points", (ADA,), ADA))
    assert game.headline(NAMES) == "Ada is the top nerd, with 9 points."


def test_the_last_round_ignores_lost_and_extra_turns():
    ben = nerd(["you gain 2 turns", "hug"], extra_turns=1)
    game = table(leader(), ben, nerd(lost_turns=2), pile=["hug"])
    idle(game)
    put(game, "you gain 2 turns")
    assert (idle(game, 3), game.over()) == ([CY, ADA, BEN], True)


@pytest.mark.parametrize("faces", [[1], [2, 20]], ids=["no victor", "Ada wins"])
def test_the_last_round_ignores_who_a_battle_would_have_play_next(faces):
    game = table(nerd(trophies=["coach"]), nerd(["coach"]), pile=["hug"])
    idle(game)
    open_battle(game)
    for face in [2, *faces]:
        play(game, game.waiting()[0], Roll(), [face])
    assert (idle(game, 3), game.over()) == ([CY, ADA, BEN], True)


def test_a_last_card_drawn_out_of_turn_ends_the_turn_in_which_it_was_drawn():
    game = table(leader("everyone draws 1 card", "hug"), pile=["hug", "hug"])
    put(game, "everyone draws 1 card")
    assert (idle(game, 3), game.over()) == ([BEN, CY, ADA], True)


def test_play_out_goes_on_clockwise_until_every_hand_is_empty():
    game = table(leader("hug", "hug"), nerd([]), nerd(), pile=["hug"], last_round="play-out")
    assert (idle(game, 6), game.over()) == ([ADA, BEN, CY, ADA, CY, CY], True)


def test_tied_leaders_roll_until_one_is_highest():
    game = table(pile=["hug"])
    idle(game, 4)
    idle(game, faces=[15, 3, 15, 7, 7, 2, 9])
    assert game.result() == Result("roll-off", (CY,), ADA)


def test_only_the_leaders_roll_off():
    game = table(nerd(), leader(), leader(), pile=["hug"])
    idle(game, 4)
    idle(game, faces=[20, 1])
    assert game.result().winners == (BEN,)


def test_with_the_badge_the_discards_make_a_new_pile_once():
    game = table(pile=["comic"], badge="on")
    idle(game)
    assert (named(game.pile), game.discards, game.stage) == (["hug", "Badge"], [], "drawing")


def test_the_badge_is_kept_for_its_points_and_nobody_draws_after_it():
    game = table(
        nerd(["hug", "comic"]), nerd(), nerd(["comic"], phobias=1), pile=["hug"], badge="on"
    )
    idle(game)
    game.pile.reverse()
    idle(game)
    assert (game.view(None).players[CY].score.total, named(game.players[CY].hand)) == (4, ["comic"])
    assert (named(game.pile), game.stage) == (["hug"], "last card")


def test_a_badge_drawn_by_a_play_immediately_card_ends_the_chain_and_the_drawing():
    game = table(nerd(), nerd([]), pile=["now: draw", "Badge", "comic", "comic"], badge="on")
    game.reshuffled = True
    idle(game)
    assert (game.players[BEN].badge, game.players[BEN].hand) == (True, [])
    assert named(game.pile) == ["comic", "comic"]
    assert idle(game, 2) == [CY, ADA]
    assert game.result().winners == (BEN,)
    assert game.over()


def test_without_the_house_rule_the_badge_is_not_in_the_game():
    *_, game = positions(HouseRules(), 3, seed=1)
    assert (game.pile, [player.badge for player in game.players]) == ([], [False] * 3)


def test_a_deck_without_a_badge_borrows_one():
    deck = Deck((Card("comic", "collectible", copies=12),))
    *_, game = positions(HouseRules(deck=deck, badge="on"), 2, seed=1)
    assert sorted(place.score.badge for place in game.view(None).players) == [0, 2]


def test_a_table_closed_early_names_the_leaders():
    game = table(nerd(), leader(), leader())
    assert game.headline(NAMES) == "The year ended early, with Ben and Cy in the lead on 9 points."

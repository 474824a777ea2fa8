"""The coach has 30 HP, and Ada starts every battle."""

import pytest

from lunchtable.games.nerds_unite.rules.moves import GiveUp, Pass, Roll, Unite
from tests.games.nerds_unite.setups import (
    ADA,
    BEN,
    CY,
    ID,
    idle,
    named,
    nerd,
    open_battle,
    put,
    said,
    table,
)
from tests.support.scripted import play

TWO = ["comic", "comic"]


def starter(*hand, **rest):
    return nerd(["coach", *hand], **rest)


def battle(*nerds, **rules):
    game = table(*nerds, **rules)
    open_battle(game)
    return game


def roll(game, *faces, card=None):
    (fighter,) = game.waiting()
    return play(game, fighter, Roll(card and ID[card]), faces)


def owned(game):
    return [len(player.collectibles) for player in game.players]


def phobias(game):
    return [len(player.phobias) for player in game.players]


def victors(game):
    return [seat for seat, player in enumerate(game.players) if player.trophies]


def test_the_monsters_name_and_hp_are_announced():
    assert "coach, a gym coach with 30 HP" in said(put(table(starter()), "coach"))


def test_every_seat_gets_the_courtesy_moment_and_only_a_holder_can_unite():
    game = table(starter(), nerd(["unite", "plus 5"]), nerd([]))
    put(game, "coach")
    assert (list(game.waiting()), game.simultaneous()) == ([ADA, BEN, CY], True)
    assert [game.moves(seat) for seat in (ADA, CY)] == [[Pass()], [Pass()]]
    assert game.moves(BEN) == [Pass(), Unite(ID["unite"])]


@pytest.mark.parametrize(("rules", "seconds"), [({}, 8), ({"courtesy_seconds": 60}, 60)])
def test_the_courtesy_moment_alone_has_a_deadline_at_which_even_a_holder_passes(rules, seconds):
    game = table(starter("unite"), **rules)
    assert game.time_limit() is None
    put(game, "coach")
    assert game.time_limit() == seconds
    for seat in (CY, ADA, BEN):
        play(game, seat, game.default(seat))
    assert (game.time_limit(), list(game.waiting())) == (None, [ADA])


def test_unite_if_i_can_plays_the_card_first_clockwise_from_the_starter():
    game = table(nerd(["hug", "unite"]), starter(), nerd(["unite"]))
    assert game.preferred(ADA, {"unite"}) is None
    idle(game)
    put(game, "coach")
    wishes = [(seat, game.preferred(seat, {"unite"})) for seat in game.waiting()]
    assert wishes == [(BEN, None), (CY, Unite(ID["unite"])), (ADA, Unite(ID["unite"]))]
    assert game.preferred(CY, set()) is None


def test_a_fighter_may_play_one_battle_action_with_the_roll_but_no_longer_unite():
    game = battle(starter("unite", "plus 5", "decoy"))
    assert game.moves(ADA) == [Roll(), Roll(ID["plus 5"]), Roll(ID["decoy"])]
    assert game.default(ADA) == Roll()


def test_a_total_that_is_already_enough_spares_no_die():
    game = battle(starter(owns=TWO))
    roll(game, 19, 19, 1)
    assert victors(game) == []


def test_a_total_above_the_hp_takes_the_monster():
    game = battle(starter(owns=TWO))
    roll(game, 10, 10, 11)
    assert (named(game.players[ADA].trophies), owned(game)[ADA]) == (["coach"], 2)


def test_a_total_below_the_hp_sets_a_collectible_aside_and_wears_the_monster_down():
    game = battle(starter(owns=TWO))
    roll(game, 10, 10, 9)
    assert (game.phase.battle.hp, owned(game)[ADA], game.discards) == (1, 1, [])
    assert list(game.waiting()) == [BEN]


def test_an_equal_total_is_a_standoff_and_the_monster_fights_on_with_no_hp():
    game = battle(starter(owns=TWO))
    roll(game, 10, 10, 10)
    assert (game.phase.battle.hp, owned(game)[ADA]) == (0, 2)
    roll(game, 2)
    assert victors(game) == [BEN]


def test_a_standoff_on_the_last_attempt_leaves_no_victor():
    game = battle(starter())
    for face in (10, 10, 10):
        roll(game, face)
    assert (victors(game), game.turn) == ([], ADA)


def test_an_equal_total_wins_by_house_rule():
    game = battle(starter(owns=TWO), equal_total="wins")
    roll(game, 10, 10, 10)
    assert victors(game) == [ADA]


def test_a_bonus_counts_towards_the_total_and_the_damage():
    game = battle(starter("plus 5"), nerd(["plus 5"]))
    roll(game, 15, card="plus 5")
    assert game.phase.battle.hp == 10
    roll(game, 6, card="plus 5")
    assert (victors(game), named(game.discards)) == ([BEN], ["plus 5", "plus 5"])


def test_a_bonus_makes_no_critical():
    game = battle(starter("plus 5"))
    roll(game, 15, card="plus 5")
    assert victors(game) == []


def test_an_extra_die_can_be_the_critical():
    game = battle(starter("extra die"))
    roll(game, 2, 20, card="extra die")
    assert victors(game) == [ADA]


def test_a_decoy_keeps_a_collectible_from_being_set_aside():
    game = battle(starter("decoy", owns=["comic"]))
    roll(game, 2, 2, card="decoy")
    assert owned(game)[ADA] == 1


@pytest.mark.parametrize(("rule", "left"), [("everyone", [0, 0, 0]), ("roller", [0, 2, 8])])
def test_a_20_ends_the_roll_wins_and_clears_phobias(rule, left):
    game = battle(starter(owns=TWO, phobias=1), nerd(phobias=2), nerd(phobias=8), criticals=rule)
    roll(game, 2, 20)
    assert (victors(game), phobias(game)) == ([ADA], left)


def test_a_1_ends_the_battle_and_everyone_discards_one_on_top_of_any_set_aside():
    game = battle(starter(owns=TWO), nerd(owns=TWO), nerd(owns=[]))
    roll(game, 2, 2, 2)
    roll(game, 19, 1)
    assert (owned(game), victors(game), game.turn) == ([0, 1, 0], [], ADA)
    assert sorted(named(game.discards)) == ["coach", "comic", "comic", "comic"]


def test_with_roller_criticals_a_1_costs_the_roller_for_good_and_does_no_damage():
    game = battle(starter(owns=TWO), nerd(owns=["comic"]), criticals="roller")
    roll(game, 19, 1)
    assert (game.phase.battle.hp, owned(game)) == (30, [1, 1, 0])
    roll(game, 19, 19)
    assert (victors(game), owned(game)) == ([BEN], [1, 1, 0])


def test_the_fighter_chooses_what_to_set_aside_when_it_makes_a_difference():
    game = battle(starter(owns=["comic", "relic"]))
    roll(game, 2, 2, 2)
    assert game.moves(ADA) == [GiveUp(ID["comic"]), GiveUp(ID["relic"])]
    play(game, ADA, GiveUp(ID["comic"]))
    assert (named(game.players[ADA].collectibles), list(game.waiting())) == (["relic"], [BEN])


def test_a_victory_returns_what_was_set_aside_despite_phobias():
    game = battle(starter(owns=["comic"], phobias=1), nerd(owns=["relic"]))
    roll(game, 5, 5)
    roll(game, 5, 5)
    roll(game, 11)
    assert [named(player.collectibles) for player in game.players] == [["comic"], ["relic"], []]


def test_with_no_victor_all_that_was_laid_down_is_discarded_and_the_starter_plays_again():
    game = battle(starter("plus 5", owns=["comic"]), nerd(owns=["relic"]))
    roll(game, 2, 2, card="plus 5")
    roll(game, 2, 2)
    roll(game, 2)
    assert sorted(named(game.discards)) == ["coach", "comic", "plus 5", "relic"]
    assert (game.turn, len(game.players[ADA].hand)) == (ADA, 3)


@pytest.mark.parametrize(
    ("faces", "next_up"), [([20], BEN), ([2, 20], BEN), ([2, 2, 20], CY)], ids=["Ada", "Ben", "Cy"]
)
def test_the_victor_plays_next_unless_they_started_the_battle(faces, next_up):
    game = battle(starter())
    for face in faces:
        roll(game, face)
    assert game.turn == next_up


def test_a_player_who_lost_a_turn_still_fights_and_then_loses_the_victors_turn():
    game = battle(starter(), nerd(lost_turns=1))
    roll(game, 2)
    roll(game, 20)
    assert (victors(game), game.turn, game.players[BEN].lost_turns) == ([BEN], CY, 0)


def test_an_extra_turn_waits_for_its_owners_next_turn():
    game = battle(starter(extra_turns=1))
    roll(game, 20)
    assert idle(game, 5) == [BEN, CY, ADA, ADA, BEN]


def unite(*faces, **rules):
    """Ada has two dice, Ben three and Cy two; Cy unites them."""
    ada, ben = starter(owns=["comic"], phobias=1), nerd(owns=TWO, phobias=1)
    game = table(ada, ben, nerd(["unite"], owns=["comic"], phobias=1), **rules)
    put(game, "coach")
    play(game, CY, Unite(ID["unite"]), faces)
    return game


def test_united_nerds_roll_all_their_dice_and_the_cards_player_is_the_victor():
    game = unite(4, 4, 4, 4, 5, 5, 5)
    assert (victors(game), game.turn, owned(game)) == ([CY], CY, [1, 2, 1])
    assert named(game.discards) == ["unite"]


@pytest.mark.parametrize("criticals", ["everyone", "roller"])
@pytest.mark.parametrize("faces", [(19, 19, 1), (2,) * 7, (4, 4, 4, 4, 4, 5, 5)])
def test_united_nerds_who_do_not_win_all_discard_one_whatever_criticals_says(faces, criticals):
    game = unite(*faces, criticals=criticals)
    assert (victors(game), owned(game), game.turn) == ([], [0, 1, 0], ADA)


def test_a_united_equal_total_wins_by_house_rule():
    assert victors(unite(4, 4, 4, 4, 4, 5, 5, equal_total="wins")) == [CY]


@pytest.mark.parametrize(("rule", "left"), [("everyone", [0, 0, 0]), ("roller", [1, 0, 1])])
def test_a_united_20_is_rolled_by_whoever_owns_that_die(rule, left):
    game = unite(2, 2, 20, criticals=rule)
    assert (victors(game), phobias(game)) == ([CY], left)

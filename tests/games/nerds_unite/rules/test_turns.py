import pytest

from lunchtable.engine import BadInput
from lunchtable.games.nerds_unite.rules.cards import Card, Deck
from lunchtable.games.nerds_unite.rules.game import NerdsUnite
from lunchtable.games.nerds_unite.rules.moves import Aim, Discard, Play
from lunchtable.games.nerds_unite.rules.options import HouseRules
from lunchtable.games.nerds_unite.spec import SPEC
from tests.games.nerds_unite.setups import ADA, BEN, CY, ID, idle, named, nerd, put, said, table
from tests.support.scripted import play, scripted


def test_everyone_is_dealt_three_cards_and_a_die_picks_who_draws_first():
    deck = Deck((Card("comic", "collectible", copies=20),))
    game = NerdsUnite.start(4, HouseRules(deck=deck), scripted([3]))
    assert [len(player.hand) for player in game.players] == [3, 3, 4, 3]
    assert list(game.waiting()) == [CY]
    assert len(game.pile) == 7


@pytest.mark.parametrize("players", [1, 7])
def test_a_table_seats_two_to_six(players):
    with pytest.raises(BadInput, match="2 to 6"):
        SPEC.check_players(players)


def test_a_deck_too_small_for_the_table_is_refused_with_the_numbers():
    deck = Deck((Card("comic", "collectible", copies=18),))
    with pytest.raises(BadInput, match=r"6 players need .* 19 cards, and this one has 18"):
        NerdsUnite.start(6, HouseRules(deck=deck), scripted([1]))


def test_play_goes_clockwise():
    assert idle(table(), 5) == [ADA, BEN, CY, ADA, BEN]


@pytest.mark.parametrize(("held", "after"), [(0, 3), (1, 3), (2, 3), (3, 4), (9, 10)])
def test_a_turn_draws_one_card_or_up_to_three_with_no_hand_limit(held, after):
    game = table(nerd(), nerd(["hug"] * held))
    idle(game)
    assert len(game.players[BEN].hand) == after


def test_only_the_drawer_sees_a_drawn_card():
    game = table(pile=["relic", "hug"])
    drew = play(game, ADA, Discard(ID["hug"])).events[-1]
    assert (drew.card, drew.audience()) == ("relic", (BEN,))
    assert drew.cover(["Ada", "Ben"]) == "Ben draws a card."


@pytest.mark.parametrize("card", ["comic", "fear", "hug", "plus 5", "unite"])
def test_any_card_but_an_action_or_a_monster_can_be_discarded(card):
    game = table(nerd([card]))
    play(game, ADA, Discard(ID[card]))
    assert named(game.discards) == [card]
    assert game.turn == BEN


@pytest.mark.parametrize("card", ["you lose 1 turn", "Action?", "bully"])
def test_an_action_or_a_monster_must_take_effect_and_there_is_no_pass(card):
    assert table(nerd([card])).moves(ADA) == [Play(ID[card])]


def test_a_battle_action_can_only_be_discarded_outside_a_battle():
    game = table(nerd(["plus 5", "unite"]))
    assert game.moves(ADA) == [Discard(ID["plus 5"]), Discard(ID["unite"])]


def test_a_player_with_an_empty_hand_passes():
    game = table(nerd(), nerd([]), pile=["now: lose a turn"] * 3 + ["hug"] * 5)
    assert "Ben has no cards" in said(play(game, ADA, Discard(ID["hug"])))
    assert game.turn == CY


def test_a_collectible_joins_only_its_players_own_collection():
    game = table(nerd(["comic"]))
    assert game.moves(ADA) == [Play(ID["comic"]), Discard(ID["comic"])]
    put(game, "comic")
    assert named(game.players[ADA].collectibles) == ["comic"]


def test_a_phobia_goes_on_another_player_who_has_fewer_than_eight():
    game = table(nerd(["fear"]), nerd(phobias=8), nerd(phobias=7))
    assert game.moves(ADA) == [Play(ID["fear"], CY), Discard(ID["fear"])]
    put(game, "fear", CY)
    assert len(game.players[CY].phobias) == 8


def test_one_phobia_blocks_collecting():
    assert table(nerd(["comic"], phobias=1)).moves(ADA) == [Discard(ID["comic"])]


@pytest.mark.parametrize(("card", "had", "left"), [("hug", 2, 1), ("montage", 4, 1)])
def test_an_inspiration_removes_its_number_of_your_own_phobias(card, had, left):
    game = table(nerd([card], phobias=had), nerd(phobias=2))
    put(game, card)
    assert [len(player.phobias) for player in game.players] == [left, 2, 0]
    assert named(game.discards) == ["fear"] * (had - left) + [card]


def test_an_inspirations_excess_is_wasted():
    game = table(nerd(["montage"], phobias=1), nerd(["fear"]))
    put(game, "montage")
    put(game, "fear", ADA)
    assert len(game.players[ADA].phobias) == 1


def test_a_play_immediately_card_resolves_as_drawn_and_is_not_replaced_nor_the_turns_play():
    game = table(pile=["now: lose a turn", "hug", "hug"])
    idle(game)
    ben = game.players[BEN]
    assert (ben.lost_turns, len(ben.hand), len(game.pile)) == (1, 3, 2)
    assert list(game.waiting()) == [BEN]


def test_a_dealt_play_immediately_card_is_an_ordinary_action():
    now = Card("now", "action", copies=6, effect="you lose 1 turn", immediately=True)
    deck = Deck((now, Card("comic", "collectible", copies=9)))
    game = NerdsUnite.start(2, HouseRules(deck=deck), scripted([1]))
    assert game.players[BEN].hand == [0, 0, 0]
    play(game, ADA, Play(0))
    assert (game.players[ADA].lost_turns, game.turn) == (1, BEN)


def test_play_immediately_cards_chain():
    game = table(pile=["now: draw", "now: draw", "relic", "hug"])
    idle(game)
    assert named(game.players[BEN].hand) == ["hug", "hug", "hug", "relic"]


def test_a_play_immediately_card_asks_for_its_target_and_then_the_drawing_goes_on():
    game = table(nerd(), nerd([]), pile=["now: aim", "comic", "relic", "hug"])
    idle(game)
    assert game.moves(BEN) == [Aim(ADA), Aim(CY)]
    play(game, BEN, Aim(CY))
    assert game.players[CY].lost_turns == 1
    assert named(game.players[BEN].hand) == ["comic", "relic"]


def test_with_one_rival_there_is_no_target_to_ask_for():
    game = table(pile=["now: aim", "hug"])
    del game.players[CY]
    idle(game)
    assert game.players[ADA].lost_turns == 1


def test_a_card_drawn_out_of_turn_is_played_at_once_by_its_drawer():
    game = table(nerd(["everyone draws 1 card"]), pile=["hug", "hug", "now: aim", "hug", "hug"])
    put(game, "everyone draws 1 card")
    play(game, CY, Aim(ADA))
    assert (game.players[ADA].lost_turns, game.turn) == (1, BEN)


def test_lost_turns_add_up():
    game = table(nerd(["target loses 2 turns"]), nerd(lost_turns=1))
    put(game, "target loses 2 turns", BEN)
    assert idle(game, 7) == [CY, ADA, CY, ADA, CY, ADA, BEN]


def test_extra_turns_add_up():
    game = table(nerd(["you gain 2 turns"], extra_turns=1))
    put(game, "you gain 2 turns")
    assert idle(game, 4) == [ADA, ADA, ADA, BEN]


def test_an_extra_turn_can_be_the_turn_that_is_lost():
    game = table(nerd(["you gain 1 turn"], lost_turns=1))
    put(game, "you gain 1 turn")
    assert idle(game, 4) == [BEN, CY, ADA, BEN]


def test_when_an_extra_turn_is_lost_a_second_one_waits_for_next_time():
    game = table(nerd(["you gain 2 turns"], lost_turns=1))
    put(game, "you gain 2 turns")
    assert idle(game, 5) == [BEN, CY, ADA, ADA, BEN]


def test_play_goes_on_when_everyone_has_lost_turns():
    game = table(nerd(lost_turns=2), nerd(lost_turns=2), nerd(lost_turns=1))
    assert idle(game, 3) == [ADA, CY, BEN]

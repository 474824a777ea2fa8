import pytest

from lunchtable.games.nerds_unite.rules.moves import Answer, GiveUp
from tests.games.nerds_unite.setups import ADA, BEN, CY, ID, named, nerd, put, said, table
from tests.support.scripted import NAMES, play


def collections(game):
    return [named(player.collectibles) for player in game.players]


@pytest.mark.parametrize(("card", "words"), [("Action?", "Nothing"), ("dance", "Everyone dances")])
def test_an_action_without_an_effect_is_shown_and_changes_nothing(card, words):
    game = table(nerd([card], owns=["comic"]))
    assert words in said(put(game, card))
    assert game.players[ADA] == nerd([], owns=["comic"])
    assert (named(game.discards), game.turn) == ([card], BEN)


def test_an_action_draws_cards():
    game = table(nerd(["you draw 2 cards"]), pile=["comic", "relic", "hug", "hug"])
    put(game, "you draw 2 cards")
    assert named(game.players[ADA].hand) == ["comic", "relic"]


def test_cards_are_discarded_at_random_and_no_more_than_are_held():
    game = table(nerd(["target discards 2 cards"]), nerd(), nerd(["relic"]))
    put(game, "target discards 2 cards", CY)
    assert (game.players[CY].hand, named(game.discards)[-1]) == ([], "relic")


def test_a_taken_card_is_seen_by_its_two_owners_alone():
    game = table(nerd(["take 1 card from others"]), nerd(["hug", "relic"]), nerd(["fear"]))
    moved = put(game, "take 1 card from others", picks=[1, 0]).events[1]
    assert named(game.players[ADA].hand) == ["relic", "fear"]
    assert set(moved.audience()) == {ADA, BEN}
    assert "relic" not in moved.cover(NAMES)


def test_an_action_gives_a_card():
    game = table(nerd(["give 1 card to target", "relic"]), nerd(), nerd([]))
    put(game, "give 1 card to target", CY)
    assert (game.players[ADA].hand, named(game.players[CY].hand)) == ([], ["relic"])


def test_hands_are_swapped_without_the_action_itself():
    game = table(nerd(["swap hands with target", "fear"]), nerd(), nerd(["relic", "comic"]))
    put(game, "swap hands with target", CY)
    assert named(game.players[ADA].hand) == ["relic", "comic"]
    assert named(game.players[CY].hand) == ["fear"]


def test_the_owner_chooses_which_collectible_is_stolen():
    game = table(nerd(["take 1 collectible from target"]), nerd(owns=["relic", "comic"]))
    put(game, "take 1 collectible from target", BEN)
    assert list(game.waiting()) == [BEN]
    play(game, BEN, GiveUp(ID["comic"]))
    assert collections(game) == [["comic"], ["relic"], []]


def test_a_phobia_blocks_a_theft():
    game = table(nerd(["take 1 collectible from target"], phobias=1), nerd(owns=["comic"]))
    put(game, "take 1 collectible from target", BEN)
    assert collections(game) == [[], ["comic"], []]


@pytest.mark.parametrize(("phobias", "owner"), [(0, BEN), (1, ADA)])
def test_a_phobia_blocks_a_gift_and_the_rest_of_the_action_still_happens(phobias, owner):
    gift = "give 1 collectible to target; you gain 1 turn"
    game = table(nerd([gift], owns=["comic"]), nerd(phobias=phobias))
    put(game, gift, BEN)
    assert [seat for seat, owned in enumerate(collections(game)) if owned] == [owner]
    assert game.turn == ADA


def test_an_action_can_be_played_when_none_of_it_can_happen():
    game = table(nerd(["take 1 collectible from target"]))
    assert "Cy has no collectible" in said(put(game, "take 1 collectible from target", CY))
    assert (collections(game), game.turn) == ([[], [], []], BEN)


def test_only_owners_with_a_real_choice_are_asked_and_they_answer_together():
    mixed = ["relic", "comic"]
    ada = nerd(["everyone loses 1 collectible"], owns=mixed)
    game = table(ada, nerd(owns=["comic", "poster"]), nerd(owns=mixed))
    put(game, "everyone loses 1 collectible")
    assert (list(game.waiting()), game.simultaneous()) == ([ADA, CY], True)
    play(game, CY, GiveUp(ID["relic"]))
    play(game, ADA, GiveUp(ID["comic"]))
    assert collections(game) == [["relic"], ["comic"], ["comic"]]


def test_an_action_goes_on_after_a_question():
    card = "you lose 2 collectibles; you draw 1 card"
    game = table(nerd([card], owns=["relic", "comic", "comic"]))
    put(game, card)
    play(game, ADA, GiveUp(ID["relic"]))
    assert (collections(game)[ADA], named(game.players[ADA].hand)) == (["comic"], ["hug"])


def test_leaders_are_all_who_have_the_most_points():
    ada = nerd(["leaders lose 1 collectible"], owns=["comic"] * 3)
    game = table(ada, nerd(owns=["comic"], trophies=["coach"]), nerd(owns=["comic"] * 2))
    put(game, "leaders lose 1 collectible")
    assert [len(owned) for owned in collections(game)] == [2, 0, 2]


def test_nobody_takes_from_themselves():
    game = table(nerd(["take 1 collectible from leaders"], owns=["relic", "comic"]))
    put(game, "take 1 collectible from leaders")
    assert (collections(game)[ADA], list(game.waiting())) == (["relic", "comic"], [BEN])


def test_an_action_removes_phobias():
    game = table(nerd(["everyone removes 1 phobia"], phobias=1), nerd(phobias=3))
    put(game, "everyone removes 1 phobia")
    assert [len(player.phobias) for player in game.players] == [0, 2, 0]


def test_given_phobias_stop_at_eight():
    game = table(nerd(["give 2 phobias to target"], phobias=3), nerd(phobias=7))
    put(game, "give 2 phobias to target", BEN)
    assert [len(player.phobias) for player in game.players] == [2, 8, 0]


def test_everyone_says_on_their_honour_whether_they_wear_red():
    game = table(nerd(["anyone in red loses 1 turn"]))
    put(game, "anyone in red loses 1 turn")
    assert game.default(CY) == Answer(red=False)
    for seat, red in [(CY, True), (ADA, True), (BEN, False)]:
        play(game, seat, Answer(red))
    assert [player.lost_turns for player in game.players] == [1, 0, 1]


@pytest.mark.parametrize(
    ("rule", "answers"),
    [
        ("no", ["No red (burgundy is not red)", "I am wearing red"]),
        ("yes", ["No red, and no burgundy", "I am wearing red or burgundy"]),
    ],
)
def test_burgundy_changes_the_question(rule, answers):
    game = table(nerd(["anyone in red loses 1 turn"]), burgundy_is_red=rule)
    put(game, "anyone in red loses 1 turn")
    assert [move.label(game.view(BEN), NAMES) for move in game.moves(BEN)] == answers

from random import Random

from lunchtable.games.nerds_unite.rules.moves import Discard, GiveUp, Play, Roll, Unite
from lunchtable.games.nerds_unite.spec import SPEC
from lunchtable.lab import simulate
from tests.games.nerds_unite.setups import ADA, BEN, CY, ID, nerd, open_battle, put, table
from tests.support.scripted import NAMES


def choice(game, seat=ADA):
    return SPEC.bot(game.view(seat), game.moves(seat), Random(0))


def test_it_wins_three_games_in_four_against_three_random_bots():
    bots = ["default", "random", "random", "random"]
    assert (
        simulate("nerds-unite", games=200, players=4, bots=bots, seed=1, jobs=1).by_bot[0] >= 0.75
    )


def test_it_collects_its_most_valuable_card_and_says_why():
    game = table(nerd(["comic", "relic", "Action?"]))
    assert choice(game) == Play(ID["relic"])
    assert SPEC.reason(game.view(ADA), choice(game), NAMES).startswith("That is 3 points")


def test_it_spends_the_weakest_inspiration_that_frees_it():
    assert choice(table(nerd(["montage", "hug", "relic"], phobias=1))) == Play(ID["hug"])
    assert choice(table(nerd(["montage", "hug", "relic"], phobias=3))) == Play(ID["montage"])


def test_it_scares_the_leader():
    assert choice(table(nerd(["fear"]), nerd(), nerd(owns=["relic"]))) == Play(ID["fear"], CY)


def test_it_keeps_a_collectible_that_it_cannot_play_yet():
    assert choice(table(nerd(["relic", "plus 5"], phobias=1))) == Discard(ID["plus 5"])


def test_it_gives_up_its_cheapest_collectible():
    game = table(nerd(["everyone loses 1 collectible"]), nerd(owns=["relic", "comic"]))
    put(game, "everyone loses 1 collectible")
    assert choice(game, BEN) == GiveUp(ID["comic"])


def test_it_unites_to_take_a_coach_from_a_rival():
    game = table(nerd(["coach"]), nerd(["unite"]))
    put(game, "coach")
    assert choice(game, BEN) == Unite(ID["unite"])


def test_it_spends_a_bonus_only_when_that_changes_its_chances():
    for monster, move in [("coach", Roll(ID["plus 5"])), ("bully", Roll())]:
        game = table(nerd([monster, "plus 5"], owns=["comic"] * 2))
        open_battle(game, monster)
        assert choice(game) == move

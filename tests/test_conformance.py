"""Every game keeps the engine's promises, and the check notices a game that does not."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from lunchtable_pig import SPEC as PIG
from lunchtable_pig import Hold, Pig, Roll, Rolled

from lunchtable.engine import Event, IllegalMove, Result
from lunchtable.engine.registry import installed_games
from lunchtable.games.nerdball.rules.dice import full_bowl, full_box
from lunchtable.games.nerdball.rules.events import Scrambled, Settled
from lunchtable.kit.screen import Form, Screen, Step
from lunchtable.kit.stage import Beat
from lunchtable.testing import check_game


def ball_is_on_the_field(game, events):
    assert 0 < game.position.ball < 60


def every_die_is_in_play_or_spent(game, events):
    nerd_dice, bully_dice = Counter(game.bowl), Counter(game.box)
    if clash := getattr(game.phase, "clash", None):
        nerd_dice.update(die.sides for die in clash.nerds)
        bully_dice[clash.bully.sides] += 1
    for throw in (event for event in events if isinstance(event, Settled)):
        if throw.outcome in ("hit", "out"):
            nerd_dice.update(die.sides for die in throw.clash.nerds)
            odd = throw.clash.bully.face % 2
            spent = {"as-written": 1, "fair-fight": 1 - odd, "relentless": 0}[game.options.dice]
            bully_dice[throw.clash.bully.sides] += spent
        elif throw.outcome == "catch":
            bully_dice[throw.clash.bully.sides] += 1
    for scramble in (event for event in events if isinstance(event, Scrambled)):
        nerd_dice.update(scramble.nerd_dice)
        bully_dice.update(scramble.bully_dice)
    assert nerd_dice == Counter(full_bowl(len(game.players)))
    assert bully_dice == Counter(full_box(len(game.players)))


def every_card_is_in_one_place(game, events):
    cards = Counter(game.pile + game.discards)
    for player in game.players:
        cards.update(player.hand + player.collectibles + player.phobias + player.trophies)
    if battle := getattr(game.phase, "battle", None):
        cards.update([battle.monster, *battle.actions, *(card for _, card in battle.aside)])
    deck = Counter({row: card.copies for row, card in enumerate(game.options.deck.cards)})
    badges = cards.pop(game.options.deck.badge, 0) + sum(player.badge for player in game.players)
    del deck[game.options.deck.badge]
    assert cards == deck
    assert badges == game.reshuffled


INVARIANTS = {
    "calvinball": ball_is_on_the_field,
    "nerdball": every_die_is_in_play_or_spent,
    "nerds-unite": every_card_is_in_one_place,
}


@pytest.mark.parametrize("spec", [*installed_games(), PIG], ids=lambda spec: spec.name)
@pytest.mark.parametrize("players", [[3], pytest.param(None, marks=pytest.mark.slow, id="all")])
def test_the_game_conforms(spec, players):
    check_game(spec, players=players, invariant=INVARIANTS.get(spec.name))


def test_calvinball_conforms_over_several_matches():
    check_game("calvinball", players=[1, 3], options={"first_to": 3})


def test_every_house_rule_is_tried_with_every_number_of_players():
    tried = set()
    check_game(PIG, invariant=lambda game, _: tried.add((len(game.scores), game.options.goal)))
    assert tried == {(players, goal) for players in range(2, 7) for goal in (10, 50, 200)}


class NoMove(Pig):
    def moves(self, seat):
        return () if self.pot > 10 else super().moves(seat)


class OutOfTurn(Pig):
    def moves(self, seat):
        return (Roll(),)


class Endless(Pig):
    def apply(self, seat, move, ctx):
        pass


class Twins(Pig):
    def moves(self, seat):
        return (Hold("a"), Hold("b")) if seat == self.turn else ()


class OwnDice(Pig):
    def apply(self, seat, move, ctx):
        self.scores[seat] += random.randrange(10**9)


class Unsaveable(Pig):
    def apply(self, seat, move, ctx):
        self.scores = tuple(self.scores)


class Meddling(Pig):
    def view(self, seat):
        self.first += 1
        return super().view(seat)


class BadDefault(Pig):
    def default(self, seat):
        return Hold()


class Mute(Rolled, frozen=True, tag="mute"):
    sentence = Event.sentence


class Speechless(Pig):
    def apply(self, seat, move, ctx):
        ctx.emit(Mute(seat, 1, 0))


class Surprising(Pig):
    def result(self):
        return Result("stalemate")


class Unclosable(Pig):
    def headline(self, names):
        return "" if self.waiting() else super().headline(names)


@pytest.mark.parametrize(
    ("broken", "error", "words"),
    [
        (NoMove, AssertionError, "is waited for, but has no move"),
        (OutOfTurn, AssertionError, "is not waited for, but has a move"),
        (Endless, AssertionError, "does not end"),
        (Twins, AssertionError, "differ in no closed choice"),
        (OwnDice, AssertionError, "came out differently"),
        (Unsaveable, AssertionError, "does not reload equal"),
        (Meddling, AssertionError, "changed it"),
        (BadDefault, IllegalMove, "not one of those on offer"),
        (Speechless, NotImplementedError, "after 0 moves"),
        (Surprising, AssertionError, "lacks 'stalemate'"),
        (Unclosable, AssertionError, "has no headline"),
    ],
)
def test_a_broken_promise_is_found_and_placed(broken, error, words):
    with pytest.raises(error, match=words) as caught:
        check_game(replace(PIG, game=broken), options={"goal": 30}, max_moves=200)
    assert "pig with 2 players" in caught.value.__notes__[0]


MISSPELT = {0: Form("Roll", [Step(["baost"])], "Roll")}


@pytest.mark.parametrize(
    ("part", "function", "broken", "error"),
    [
        ("screen", "present", lambda sight: sight.view.pott, AttributeError),
        ("screen", "present", lambda sight: Screen(sight.view.scores[sight.seat]), TypeError),
        ("screen", "present", lambda sight: Screen(object()), TypeError),
        ("screen", "present", lambda sight: Screen(sight.view, forms=MISSPELT), AssertionError),
        ("stage", "beats", lambda lines, names: (it.data["fase"] for it in lines), KeyError),
        ("stage", "beats", lambda lines, names: [Beat("Hm.", action=object())], TypeError),
        ("stage", "beats", lambda lines, names: [Beat("Hm.", mood="bda")], AssertionError),
        ("stage", "standing", lambda view, names: view.pott, AttributeError),
        ("stage", "farewell", lambda view, seat, names: view.pott, AttributeError),
        ("stage", "awards", lambda lines, view, names: view.pott, AttributeError),
    ],
)
def test_a_slip_in_the_screen_or_the_stage_is_found(monkeypatch, part, function, broken, error):
    monkeypatch.setattr(PIG.part(part), function, broken, raising=False)
    with pytest.raises(error, match="pig with 2 players"):
        check_game(PIG)


def test_a_stage_that_says_nothing_is_found(monkeypatch):
    monkeypatch.setattr(PIG.part("stage"), "beats", lambda lines, names: [])
    with pytest.raises(AssertionError, match="never gave a beat"):
        check_game(PIG)
    monkeypatch.delattr(PIG.part("stage"), "beats")
    with pytest.raises(AssertionError, match="no function called beats, standing"):
        check_game(PIG)


def test_an_invariant_may_return_false():
    with pytest.raises(AssertionError, match="invariant does not hold"):
        check_game(PIG, invariant=lambda game, _: game.pot < 10)


def test_a_bot_that_cheats_is_found():
    with pytest.raises(IllegalMove):
        check_game(replace(PIG, bot=lambda view, moves, rng: Hold()))

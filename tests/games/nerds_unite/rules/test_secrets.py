from copy import deepcopy
from random import Random

import pytest

from lunchtable.engine import offers
from lunchtable.games.nerds_unite.rules.options import HouseRules
from lunchtable.games.nerds_unite.spec import SPEC
from tests.games.nerds_unite.setups import DECK, positions, recorded
from tests.games.nerds_unite.unseen import swap_unseen
from tests.support.scripted import NAMES


def copy_of(game):
    return deepcopy(game, {id(game.options): game.options})


def shown(game, seat):
    view = game.view(seat)
    moves = [] if seat is None else game.moves(seat)
    hint = SPEC.bot(view, moves, Random(0)) if moves else None
    return (
        view,
        offers(moves, view, NAMES),
        hint and SPEC.reason(view, hint, NAMES),
        list(game.waiting()),
        game.simultaneous(),
        game.time_limit(),
        game.result(),
    )


def told(ctx, seat):
    return [
        event if event.audience() is None or seat in event.audience() else event.cover(NAMES)
        for event in ctx.events
    ]


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("options", [HouseRules(badge="on"), HouseRules(deck=DECK)])
def test_nothing_that_a_seat_is_shown_depends_on_cards_it_has_not_seen(players, options):
    rng, changed = Random(players), 0
    for game in positions(options, players, seed=players):
        for seat in (None, *game.waiting()[:1], rng.randrange(players)):
            twin = copy_of(game)
            swap_unseen(twin, seat, rng)
            changed += twin != game
            assert shown(twin, seat) == shown(game, seat)
    assert changed > 50


@pytest.mark.parametrize("seed", range(3))
def test_a_move_that_turns_up_no_card_goes_the_same_way_whatever_the_others_hold(seed):
    rng, compared = Random(seed), 0
    for game in positions(HouseRules(), 4, seed):
        for seat in game.waiting()[:1]:
            move, outcomes = rng.choice(game.moves(seat)), []
            for twin in (copy_of(game), copy_of(game)):
                swap_unseen(twin, seat, rng)
                twin.apply(seat, move, ctx := recorded(seed))
                outcomes.append((told(ctx, seat), shown(twin, seat)))
                if turned_up_a_card(ctx, seat):
                    break
            else:
                compared += 1
                assert outcomes[0] == outcomes[1]
    assert compared > 100


def turned_up_a_card(ctx, seat):
    """Whether this seat has rightly been shown a card from the pile or from another hand."""
    return any(
        getattr(event, "as_drawn", False)
        or getattr(event, "at_random", False)
        or seat in (event.audience() or ())
        or type(event).__name__ == "Swapped"
        for event in ctx.events
    )


def test_a_spectator_has_no_hand_and_a_seat_sees_its_own_by_name():
    game = next(positions(HouseRules(), 3, seed=1))
    assert game.view(None).hand == []
    names = [game.options.deck.cards[card].name for card in game.players[1].hand]
    assert [card.name for card in game.view(1).hand] == names

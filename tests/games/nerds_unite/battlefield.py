"""A battle under the real rules, and nothing else of the game."""

from lunchtable.games.nerds_unite.rules.cards import Card, Deck
from lunchtable.games.nerds_unite.rules.game import NerdsUnite
from lunchtable.games.nerds_unite.rules.moves import Roll
from lunchtable.games.nerds_unite.rules.options import HouseRules
from lunchtable.games.nerds_unite.rules.state import Battle, Fighting, Player

SOCK, MONSTER, BOOST, UNITE = range(4)
BONUS, EXTRA_DICE = 4, 1


def rules_with(hp, **house_rules):
    boost = f"add {BONUS} to your roll; roll {EXTRA_DICE} extra die; keep your collectible"
    cards = (
        Card("Sock", "collectible", 50),
        Card("Coach", "monster", hp=hp, monster="gym coach"),
        Card("Boost", "battle action", 6, effect=boost),
        Card("Unite", "battle action", 6, effect="all nerds unite"),
    )
    return HouseRules(deck=Deck(cards), **house_rules)


def battlefield(rules, collectibles, starter=0):
    """A game in which `starter` has played the monster, and is about to roll."""
    return NerdsUnite(
        options=rules,
        players=[Player([BOOST, UNITE], [SOCK] * count) for count in collectibles],
        pile=[SOCK] * 20,
        first=starter,
        turn=starter,
        played=True,
        phase=Fighting(Battle(MONSTER, rules.deck.cards[MONSTER].hp, starter)),
    )


def fight_it_out(game, ctx):
    while isinstance(game.phase, Fighting):
        game.apply(game.phase.battle.fighter, Roll(), ctx)

"""The deck that comes with the game."""

from functools import cache
from importlib.resources import files

from lunchtable.games.nerds_unite.decks.files.reading import read_deck
from lunchtable.games.nerds_unite.rules.cards import Deck


@cache
def builtin_deck() -> Deck:
    return read_deck(files("lunchtable.games.nerds_unite").joinpath("deck.csv").read_bytes())

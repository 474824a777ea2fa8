"""The deck that comes with the game."""

from functools import cache
from importlib.resources import files

from ..rules.cards import Deck
from .files.reading import read_deck


@cache
def builtin_deck() -> Deck:
    return read_deck(files("lunchtable.games.nerds_unite").joinpath("deck.csv").read_bytes())

"""The deck that comes with the game."""

from functools import cache
from importlib.resources import files

from ..rules.cards import Deck
from .files.reading import read_deck


@cache
def builtin_deck() -> Deck:
    # As text, since the models that tell a file's encoding would add 25 MB to every process.
    return read_deck(files("lunchtable.games.nerds_unite").joinpath("deck.csv").read_text("utf-8"))

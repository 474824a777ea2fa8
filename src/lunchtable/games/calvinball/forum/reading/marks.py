"""The things on a line that matter to the game."""

from enum import IntEnum

from msgspec import Struct

SIDES = {"action": 6, "rule": 4, "distance": 20, "direction": 2, "possession": 2}
"""A post's five rolls, in the game's order."""
COIN = "coin"
"""Stands for either coin, when no label says which."""
COINS = (COIN, "direction", "possession")

Span = tuple[int, int]
"""Where something starts and ends in the pasted text."""


class Weight(IntEnum):
    """How surely something was meant as part of the post's bookkeeping."""

    MENTION = 1
    SENTENCE = 2
    STATED = 3
    EDITED = 4


class Mark(Struct, frozen=True, kw_only=True, gc=False):
    line: int = 0
    span: Span = (0, 0)
    quote: str = ""
    prose: int = 0
    """How many lines of prose came before it, which measures how far apart two marks are."""


class Words(Mark, frozen=True):
    """A line that is more than bookkeeping."""


class Header(Mark, frozen=True):
    author: str
    chat: bool = False
    """In a chat, one post may take several messages."""
    bot: bool = False


class Attribution(Mark, frozen=True):
    """“Ada wrote:”, which is all that is left of a quote once a browser has copied it."""


class Signature(Mark, frozen=True):
    """The rule that a forum draws above a signature."""


class Correction(Mark, frozen=True):
    """“Sorry, that should be…”. Only one that is headed “EDIT” changes a post."""

    edit: bool


class Request(Mark, frozen=True):
    """A die that is asked for, and has no result beside it."""

    slot: str


class Value(Mark, frozen=True, kw_only=True):
    weight: Weight = Weight.STATED
    doubt: str = ""
    """What had to be assumed to read it, or why it could not be read."""


class Die(Value, frozen=True):
    slot: str
    face: int
    labelled: bool = False
    bare: bool = False
    """Whether it names no die, as in “Action: 4”."""
    caption: str = ""
    """An unknown word that stands where a label would."""


class Claim(Value, frozen=True):
    """What a post says of how the game stands."""


class Score(Claim, frozen=True):
    goals: tuple[int, int] | None
    """Calvin's, then Hobbes's."""


class Ball(Claim, frozen=True):
    places: tuple[int, ...]
    """Every position that the words could mean."""


class Diagram(Claim, frozen=True):
    places: tuple[int, ...]
    faulty: bool = False
    """Whether it was drawn wrongly, rather than damaged in copying."""

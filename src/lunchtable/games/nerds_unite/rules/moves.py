"""What a player can do. `card` is the `id` of a card in the player's view."""

from lunchtable.engine import Move, Seat


class Play(Move, frozen=True, tag="play"):
    card: int
    target: Seat | None = None


class Discard(Move, frozen=True, tag="discard"):
    card: int


class Aim(Move, frozen=True, tag="aim"):
    target: Seat


class Answer(Move, frozen=True, tag="answer"):
    red: bool


class GiveUp(Move, frozen=True, tag="give-up"):
    card: int


class Pass(Move, frozen=True, tag="pass"):
    """In the moment before a battle, and at no other time."""


class Unite(Move, frozen=True, tag="unite"):
    card: int


class Roll(Move, frozen=True, tag="roll"):
    card: int | None = None
    """A battle action to play with the roll."""

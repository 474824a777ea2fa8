"""What a player can do. `card` is the `id` of a card in the player's view."""

from typing import Annotated

from lunchtable.engine import BadInput, Choice, Move, Number, Seat

from .effects import PHRASES, VOCABULARY, Part, Who

STEPS = {
    f"{phrase.verb} to {side}" if side else phrase.verb: Part(phrase.verb, 1, side or "you")
    for phrase in VOCABULARY
    if phrase.verb not in ("ask", "by-hand", "unite")
    for side in (phrase.who[:2] if "the left" in phrase.who else (None,))
}
"""What can be done by hand."""


class Play(Move, frozen=True, tag="play"):
    card: int
    target: Seat | None = None


class Discard(Move, frozen=True, tag="discard"):
    card: int


class Aim(Move, frozen=True, tag="aim"):
    target: Seat


class Answer(Move, frozen=True, tag="answer"):
    red: bool
    """Whether the answer is yes, whatever the question."""


class GiveUp(Move, frozen=True, tag="give-up"):
    card: int


class Pass(Move, frozen=True, tag="pass"):
    """In the moment before a battle, and at no other time."""


class Unite(Move, frozen=True, tag="unite"):
    card: int


class Roll(Move, frozen=True, tag="roll"):
    card: int | None = None
    """A battle action to play with the roll."""


class Step(Move, frozen=True, tag="step"):
    """One step of a card that is carried out by hand. With nothing chosen, it is wasted."""

    does: Annotated[str, Choice(label="What happens", choices=tuple(STEPS))] = ""
    who: Annotated[str | Seat, Choice(label="Who", choices=("you", "others", "everyone"))] = "you"
    count: Annotated[int, Number(label="How many", min=1, max=99)] = 1

    def part(self, player: Seat) -> tuple[Part, Seat | None]:
        """What it does, and its target. A step ignores the fields that it has no use for."""
        step = STEPS[self.does]
        phrase = PHRASES[step.verb]
        if self.count > phrase.most > 1:
            raise BadInput(f"The most for that step is {phrase.most}.")
        count = min(self.count, phrase.most)
        if "target" not in phrase.who:
            return Part(step.verb, count, step.who), None
        target = self.who if isinstance(self.who, int) and self.who != player else None
        crowds: dict[object, Who] = {"others": "others", "everyone": "everyone"}
        who = crowds.get(self.who, "you" if target is None else "target")
        if who not in phrase.who:
            raise BadInput("That step is between you and somebody else. Choose another player.")
        return Part(step.verb, count, who), target


class Done(Move, frozen=True, tag="done"):
    """Take no more steps by hand."""

"""House rules."""

from typing import Annotated, Literal

from lunchtable.engine import BadInput, Choice, Number, Options

from .state import Position


class HouseRules(Options, frozen=True):
    first_to: Annotated[
        int,
        Number(
            label="Goals to win",
            help="The game ends when Calvin or Hobbes has this many. With 0 it never ends.",
            min=0,
            max=100_000,
        ),
    ] = 0
    order: Annotated[
        Literal["open", "round-robin"],
        Choice(
            label="Who posts next",
            choices=("open", "round-robin"),
            labels=("Anyone but the last poster", "Everyone in turn"),
        ),
    ] = "open"
    short_corollary: Annotated[
        Literal["stop", "backward"],
        Choice(
            label="A Distance below zero",
            help="Declining a corollary costs 10 Qs, which can be more than the run had.",
            choices=("stop", "backward"),
            labels=("The ball stays where it is", "The ball goes backward"),
        ),
    ] = "stop"
    max_penalty: Annotated[
        int,
        Number(
            label="Most Qs docked for a weak corollary",
            help="The next poster is the judge. With 0, every corollary stands.",
            min=0,
            max=60,
        ),
    ] = 10
    start: Position | None = None
    """Where to take up a game that began elsewhere, such as on a forum."""

    def __post_init__(self) -> None:
        if self.start:
            self.start.check()
            if self.won(self.start):
                raise BadInput(f"The starting score has already reached {self.first_to}.")

    @property
    def backward(self) -> bool:
        return self.short_corollary == "backward"

    def won(self, position: Position) -> bool:
        goals = self.first_to
        return goals > 0 and (position.calvin >= goals or position.hobbes >= goals)

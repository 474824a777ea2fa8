"""What happens in a game."""

from collections.abc import Sequence
from typing import Literal

from lunchtable.engine import Event, Seat

from .arithmetic import Verdict
from .cards import Face


class Began(Event, frozen=True, tag="began"):
    first: Seat


class Dealt(Event, frozen=True, tag="dealt"):
    seat: Seat
    cards: list[str]

    def audience(self) -> Sequence[Seat]:
        return (self.seat,)


class Drew(Event, frozen=True, tag="drew"):
    seat: Seat
    card: str

    def audience(self) -> Sequence[Seat]:
        return (self.seat,)


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    card: Face
    target: Seat | None = None
    as_drawn: bool = False


class Discarded(Event, frozen=True, tag="discarded"):
    seat: Seat
    card: str
    at_random: bool = False


class Passed(Event, frozen=True, tag="passed"):
    seat: Seat


class Cured(Event, frozen=True, tag="cured"):
    seat: Seat
    phobias: list[str]
    left: int


class PhobiaGiven(Event, frozen=True, tag="phobia-given"):
    seat: Seat
    to: Seat
    card: str


class CardMoved(Event, frozen=True, tag="card-moved"):
    seat: Seat
    to: Seat
    card: str

    def audience(self) -> Sequence[Seat]:
        return (self.seat, self.to)


class Swapped(Event, frozen=True, tag="swapped"):
    seat: Seat
    other: Seat


class Parted(Event, frozen=True, tag="parted"):
    seat: Seat
    card: str
    to: Seat | None = None


class Blocked(Event, frozen=True, tag="blocked"):
    seat: Seat


class NothingToLose(Event, frozen=True, tag="nothing-to-lose"):
    seat: Seat


class TurnsChanged(Event, frozen=True, tag="turns-changed"):
    seat: Seat
    by: int


class Answered(Event, frozen=True, tag="answered"):
    seat: Seat
    red: bool


class Skipped(Event, frozen=True, tag="skipped"):
    seat: Seat


class ExtraTurn(Event, frozen=True, tag="extra-turn"):
    seat: Seat


class Fought(Event, frozen=True, tag="fought"):
    """One roll against a monster: a fighter's own or, `united`, everyone's."""

    seat: Seat
    monster: Face
    hp: int
    faces: list[int]
    bonus: int
    verdict: Verdict
    united: bool = False


class SetAside(Event, frozen=True, tag="set-aside"):
    seat: Seat
    card: str


class BattleEnded(Event, frozen=True, tag="battle-ended"):
    monster: Face
    starter: Seat
    victor: Seat | None
    aside: list[str]


class NextUp(Event, frozen=True, tag="next-up"):
    seat: Seat
    why: Literal["victor", "no victor"]


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    cards: int


class Honored(Event, frozen=True, tag="honored"):
    seat: Seat
    card: Face


class LastCard(Event, frozen=True, tag="last-card"):
    play_out: bool


class RolledOff(Event, frozen=True, tag="rolled-off"):
    rolls: list[tuple[Seat, int]]


class Won(Event, frozen=True, tag="won"):
    seat: Seat
    points: int

"""The parts of a Nerdball game: sheets, flashbacks and phases."""

from collections.abc import Sequence

from msgspec import Struct

from lunchtable.engine import Seat

from .dice import Clash, Outcome


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """Parts never change, so a view can share them with the game."""


class Sheet(Part, frozen=True):
    nerd_name: str = ""
    nerd_look: str = ""
    nerd_habit: str = ""
    nerd_club: str = ""
    bully_name: str = ""
    bully_look: str = ""
    nickname: str = ""
    bully_strength: str = ""


SHEET_HEADINGS = {
    "nerd_name": "Nerd",
    "nerd_look": "Looks",
    "nerd_habit": "Acts",
    "nerd_club": "Club",
    "bully_name": "Bully",
    "bully_look": "Scary because",
    "nickname": "Calls them",
    "bully_strength": "Strong because",
}


class Flashback(Part, frozen=True):
    number: int
    """Its place on the sheet, from 1."""
    positive: bool
    teller: Seat
    text: str = ""
    veiled: bool = False
    earlier: int = 0
    """The number of the flashback that it connects to, or 0."""
    casualty: int = 0
    """The number of the casualty that it connects to, or 0."""
    crossed_out: bool = False


class Casualty(Part, frozen=True):
    """A nerd who was hit in a player's stead."""

    number: int
    sides: int
    teller: Seat
    name: str


class Player(Part, frozen=True):
    sheet: Sheet = Sheet()
    out: bool = False
    flashbacks: tuple[Flashback, ...] = ()
    epilogue: str = ""

    def unspent(self, positive: bool) -> list[Flashback]:
        return [f for f in self.flashbacks if f.positive == positive and not f.crossed_out]


class Turn(Part, frozen=True):
    seat: Seat
    target: Seat
    """Whose nerd the ball is thrown at: a nerd's own, or a bully's victim."""
    as_bully: bool = False

    def throwable(self, bowl: Sequence[int]) -> list[int]:
        """The nerd dice to pick from, largest first. A bully must take the largest."""
        return sorted(set(bowl[-1:] if self.as_bully else bowl), reverse=True)


class Landed(Part, frozen=True):
    """A finished throw."""

    turn: Turn
    clash: Clash
    outcome: Outcome


class Introducing(Part, frozen=True, tag="introducing"):
    waiting: tuple[Seat, ...]


class Picking(Part, frozen=True, tag="picking"):
    """A turn opens."""


class Rerolling(Part, frozen=True, tag="rerolling"):
    clash: Clash


class Tied(Part, frozen=True, tag="tied"):
    clash: Clash


class Naming(Part, frozen=True, tag="naming"):
    unnamed: tuple[int, ...]
    """The lost dice that still need a name."""
    named: tuple[int, ...] = ()
    """The numbers of this hit's casualties so far."""


class Remembering(Part, frozen=True, tag="remembering"):
    positive: bool
    casualties: tuple[int, ...] = ()


class Closing(Part, frozen=True, tag="closing"):
    """Epilogues. The game is over once nobody is left to wait for."""

    waiting: tuple[Seat, ...]


Phase = Introducing | Picking | Rerolling | Tied | Naming | Remembering | Closing

"""What the log records. A post is a recital, then a dock, then a play; only the play is certain."""

from lunchtable.engine import Event, Seat

from .play import Play
from .state import Position

# The headings of players' prose.
POEM_HEADING = "Poem"
COROLLARY_HEADING = "Corollary"
INVENTION_HEADING = "Invented action"
NARRATION_HEADING = "Narration"


class TakenUp(Event, frozen=True, tag="taken-up"):
    position: Position


class Opened(Event, frozen=True, tag="opened"):
    seat: Seat
    position: Position


class Recited(Event, frozen=True, tag="recited"):
    seat: Seat
    rule: int


class Docked(Event, frozen=True, tag="docked"):
    seat: Seat
    qs: int
    ball: int


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    play: Play
    position: Position
    """After the play, with the rolls for the next poster."""

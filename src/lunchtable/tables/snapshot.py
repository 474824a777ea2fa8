"""A table as it is saved. A change of shape needs a step in `UPGRADES`."""

import datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from msgspec import Meta, Raw, Struct, field

from lunchtable.engine import Seat
from lunchtable.engine.muse import Memory
from lunchtable.engine.spec import Upgrade
from lunchtable.tables.dice import Dice

# Schema 2 only added keys, but an older lunchtable has to know that it cannot read them.
UPGRADES: tuple[Upgrade, ...] = (dict,)
SCHEMA = len(UPGRADES) + 1

Status = Literal["lobby", "playing", "over"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """How a table is run, whatever its game."""

    timezone: Annotated[str, Meta(max_length=64)] = "UTC"
    turn_seconds: Annotated[int, Meta(ge=0, le=30 * 86400)] = 0
    """The turn clock; 0 for none."""
    real_dice: bool = False
    bot_seconds: Annotated[float, Meta(ge=0, le=60)] = 0.0
    """How long bots wait before they move, so that people can follow."""

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{self.timezone!r} is not a time zone like Europe/Paris") from None


class SeatRecord(Struct, forbid_unknown_fields=True):
    """A seat, and whoever holds it."""

    name: str
    token_hash: str = ""
    """Empty when no person has a claim. Seats that share one are played on one device."""
    bot: str = ""
    """The bot that is playing the seat now, if any."""
    gone: bool = False
    last_seq: int = 0
    last_sent: str = ""
    """A digest of the last move sent, by which a retry is known."""
    active_at: float = 0.0
    preferences: list[str] = []
    webhook: str = ""
    missed_by: list[Seat] = []
    """Who has asked for a bot to take this seat over."""

    @property
    def by_person(self) -> bool:
        return bool(self.token_hash) and not self.bot


class Typing(Struct, forbid_unknown_fields=True):
    """A move that has been made, and waits for its real dice."""

    seat: Seat
    move: dict[str, object]
    date: datetime.date
    """When it was made, which is the date that the rules see however long the typing takes."""
    entropy: str
    faces: list[int]
    sides: int
    why: str


class Kept(Struct, frozen=True, forbid_unknown_fields=True):
    """Where an upload is, in the table's stream of them."""

    number: int
    digest: str


class Record(Struct, forbid_unknown_fields=True):
    settings: Settings
    dice: Dice
    created_at: float
    places: list[SeatRecord] = []
    host: Seat | None = None
    status: Status = "lobby"

    state: Raw = Raw(b"null")
    """The house rules in the lobby; from then on the game, which holds them."""
    state_schema: int = 0
    """0 while `state` is the house rules."""
    uploads: dict[str, Kept] = {}
    """The house rules that `state` leaves out, by name."""
    typing: Typing | None = None

    seq: int = 0
    decision_seq: int = 0
    """When the present decision opened: a move must have seen this much."""
    decision_at: float = 0.0
    person_seq: int = 0
    """The last move that a person made."""
    clock_paused: bool = False

    memory: Memory = field(default_factory=Memory)
    """The narrator's."""

    chats: int = 0
    reactions: int = 0
    barred: list[str] = []
    """Those whom the host has sent away, by `holder_of` their tokens."""
    hidden_moves: list[int] = []
    hidden_chats: list[int] = []
    rematch: str = ""

"""What has happened since a seat last acted, as beats: the log retold, for pages and terminals."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from types import ModuleType
from typing import Any, Literal

from msgspec import Struct, structs

from lunchtable.engine import GameSpec, Roll, Seat
from lunchtable.kit.log import Line
from lunchtable.kit.stage import Beat, Farewell
from lunchtable.tables.model.entries import Chat, Entry, Mover
from lunchtable.tables.model.table import Table
from lunchtable.tables.views import outbound

log = logging.getLogger(__name__)

NOTE_SECONDS = 30
"""A note that came this shortly before a move was probably not read."""


class LoggedBeat(Struct, frozen=True):
    """A beat, and where it came from."""

    id: str
    kind: Literal["move", "notice", "note"]
    at: float
    beat: Beat
    seq: int = 0
    seat: Seat | None = None
    name: str = ""
    by: Mover = "player"
    edited: bool = False
    hidden: bool = False
    stand_in: bool = False
    """Whether a bot made the move in a seat that is, or was, a person's."""
    words_for: int = 0
    """For words that followed their move, that move's `seq`."""

    @property
    def follows(self) -> bool:
        """Whether it is a consequence of the beat before it, and so may be about anyone."""
        return self.kind == "move" and not self.id.endswith("-0")

    @property
    def written(self) -> bool:
        """Whether a person wrote words with a move."""
        return self.kind == "move" and self.by == "player" and bool(self.beat.words)

    def concerns(self, seats: Collection[Seat]) -> bool:
        return bool(self.beat.concerns) and not set(seats).isdisjoint(self.beat.concerns)


def tell(table: Table, reader: Seat | None, entries: Iterable[Entry]) -> list[LoggedBeat]:
    """Words that followed their move are told when they came, unless they were reworded since."""
    told, record = [], table.record
    for entry in entries:
        if move := entry.completes:
            told += [] if move.seq in record.edited else _late_words(table, reader, entry, move)
        elif entry.seq in record.completed and entry.seq not in record.edited:
            told += [
                _with_words(each, entry, late=False) for each in tell_whole(table, reader, entry)
            ]
        else:
            told += tell_whole(table, reader, entry)
    return told


def tell_whole(table: Table, reader: Seat | None, entry: Entry) -> list[LoggedBeat]:
    """One entry, with all its words, whenever they came."""
    if not (lines := outbound.lines(table, reader, [entry])):
        return []
    news = entry.kind == "notice"
    kind: Literal["move", "notice"] = "notice" if news else "move"
    player = None if entry.seat is None else table.record.seats[entry.seat]
    stand_in = entry.by == "bot" and bool(player and player.active_at)
    name = player.name if player else ""
    source = (entry.seq, entry.seat, name, entry.by, entry.edited, lines[0].hidden, stand_in)
    own = None if news or entry.kind == "bell" else ask(table.spec, "beats", lines, table.names)
    beats = _plain_beats(lines) if own is None else _with_all_prose(list(own), lines)
    return [
        LoggedBeat(f"{entry.seq}-{number}", kind, entry.at, beat, *source)
        for number, beat in enumerate(beats)
    ]


def _with_all_prose(beats: Sequence[Beat], lines: Sequence[Line]) -> Sequence[Beat]:
    """A game may choose among a line's texts. If it shows none, the first beat gets them all."""
    shown = {part for beat in beats for pair in beat.words.items() for part in pair}
    untold = [it for it in lines if it.prose and shown.isdisjoint([*it.prose, *it.prose.values()])]
    if not untold:
        return beats
    [plain] = _plain_beats(untold)
    if not beats:
        return [plain]
    return [structs.replace(beats[0], words={**beats[0].words, **plain.words}), *beats[1:]]


def _late_words(table: Table, reader: Seat | None, notice: Entry, move: Entry) -> list[LoggedBeat]:
    """The move's beats that have those words, with nothing to act out again."""
    beats = [_with_words(each, move, late=True) for each in tell_whole(table, reader, move)]
    return [
        structs.replace(
            each,
            id=f"{notice.seq}-{number}",
            at=notice.at,
            seq=notice.seq,
            words_for=move.seq,
            beat=structs.replace(each.beat, action=None, lead_in="", moment="", interim=False),
        )
        for number, each in enumerate(each for each in beats if each.beat.words)
    ]


def _with_words(told: LoggedBeat, move: Entry, late: bool) -> LoggedBeat:
    """With only the words that followed the move, or only those that came with it."""
    headings = move.later.values()
    words = {key: text for key, text in told.beat.words.items() if (key in headings) == late}
    return structs.replace(told, beat=structs.replace(told.beat, words=words))


def notes(table: Table, messages: Iterable[Chat]) -> list[LoggedBeat]:
    return [
        LoggedBeat(
            f"note-{said.number}",
            "note",
            said.at,
            Beat(said.text),
            name=said.name,
        )
        for said in outbound.chat(table, messages)
        if not said.hidden
    ]


def since(told: Sequence[LoggedBeat], seats: Collection[Seat]) -> list[LoggedBeat]:
    """From the last move that one of these seats' people made, that one included.

    What a bot or the clock did for them does not count, and nor does a move that gave no beat.
    """
    seq, at, latest = 0, 0.0, 0
    for each in [each for each in told if not each.words_for]:
        if each.kind == "move":
            latest = each.seq
        if each.seat in seats and each.by == "player":
            seq, at = each.seq, each.at - NOTE_SECONDS
    return [
        t
        for t in told
        if (t.at >= at if t.kind == "note" else t.seq >= seq)
        and (t.seq == latest or not t.beat.interim)
    ]


def essential(told: Sequence[LoggedBeat], seats: Collection[Seat]) -> list[LoggedBeat]:
    """What these seats must not miss, most important first."""
    moves = [t for t in told if t.kind == "move"]
    words = [t for t in moves if t.written and t.seat not in seats][-1:]
    done_to = [t for t in moves if t.concerns(seats)]
    note = [t for t in told if t.kind == "note"][-1:]
    news = [t for t in told if t.kind == "notice"][-2 if moves else -1 :]
    moments = [t for t in moves if t.beat.moment][-2:]
    done_for = [t for t in moves if t.seat in seats and t.by != "player"][-1:]
    ranked = [
        *words,
        *reversed(done_to),
        *done_for,
        *moves[-1:],
        *note,
        *news,
        *reversed(moments),
    ]
    return list({each.id: each for each in ranked}.values())


def standing(table: Table, view: object = None) -> str:
    """`view` is the spectator's, if that has been made already."""
    if not (table.game and hasattr(_module(table.spec), "standing")):
        return ""
    return ask(table.spec, "standing", view or outbound.view(table, None), table.names) or ""


def farewell(table: Table, seat: Seat) -> Farewell | None:
    """What the end means for one seat."""
    if not table.game or not outbound.ending(table, early=True):
        return None
    own: Farewell | None = ask(
        table.spec, "farewell", outbound.view(table, seat), seat, table.names
    )
    if own:
        return own
    if not (winners := table.game.result().winners):
        return None
    return Farewell("You won.", "good") if seat in winners else Farewell("You lost.", "bad")


def ask(spec: GameSpec, function: str, *arguments: object) -> Any:
    """What a function of the game's `stage.py` gives. None if there is none, or it fails.

    A plug-in's mistake in the telling must not stop its games, or the pages that list them.
    """
    if not (own := getattr(_module(spec), function, None)):
        return None
    try:
        answer = own(*arguments)
        return list(answer) if isinstance(answer, Iterator) else answer
    except Exception:
        _log_once(spec.name, function)
        return None


@cache
def _module(spec: GameSpec) -> ModuleType | None:
    try:
        return spec.part("stage")
    except Exception:
        _log_once(spec.name, "import")
        return None


@cache
def _log_once(game: str, step: str) -> None:
    log.exception("The stage.py of %r failed at %s, so plain words are used instead.", game, step)


def _face(roll: Roll) -> str | int:
    return ("heads", "tails")[roll.face - 1] if roll.sides == 2 else roll.face


def _plain_beats(lines: Sequence[Line]) -> list[Beat]:
    words = {heading: text for line in lines for heading, text in line.prose.items()}
    rolls = [f"{roll.why}: {_face(roll)}" for roll in lines[-1].rolls]
    return [Beat(" ".join([line.text for line in lines]), words, rolls)]

"""Moves that nobody chose: bots' turns, default moves and hints."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct, convert, to_builtins

from lunchtable.engine import GameSpec, IllegalMove, Move, Seat, read_move
from lunchtable.engine.muse import Memory
from lunchtable.engine.narration import narrated
from lunchtable.engine.offers import chosen, read_draft
from lunchtable.engine.spec import Bot, random_bot
from lunchtable.tables.entries import Mover
from lunchtable.tables.play import finish_typing, follow_preferences, make_move
from lunchtable.tables.table import Table

log = logging.getLogger(__name__)


class Hint(Struct, frozen=True):
    label: str
    move: dict[str, Any]
    reason: str


@dataclass
class Thought:
    seat: Seat
    seen: int
    move: dict[str, Any] | None = None
    """None if the bot failed, or was late."""


@dataclass
class Thoughts:
    """Keeps a plug-in's bot out of the transaction that all tables share.

    Play stops where that bot is `wanted`. Have it `think` elsewhere, and go on with that `known`.
    """

    known: Thought | None = None
    wanted: Thought | None = None

    def in_place_of(self, bot: Bot, table: Table, seat: Seat) -> Bot | None:
        if bot is not table.spec.bot or is_trusted(table.spec):
            return bot
        record, known = table.record, self.known
        asked_at = max(record.decision_seq, record.places[seat].last_seq)
        if known and known.seat == seat and known.seen >= asked_at:
            return partial(_playing, known.move)
        self.wanted = Thought(seat, record.seq)
        return None


def ready_bots(table: Table) -> list[Seat]:
    """Waiting bots. Where a person could move instead, each goes once between people's moves."""
    places, waiting = table.record.places, table.waiting()
    bots = [seat for seat in waiting if places[seat].bot]
    if bots and racing(table):
        return [seat for seat in bots if places[seat].last_seq <= table.record.person_seq]
    return bots


def racing(table: Table) -> bool:
    """Whether a bot's move would take the turn from a person."""
    people = any(table.record.places[seat].by_person for seat in table.waiting())
    return people and not table.playing().simultaneous()


def is_trusted(spec: GameSpec) -> bool:
    """Our own bots take microseconds. A plug-in's might take for ever."""
    return spec.bot is random_bot or spec.package.startswith("lunchtable.games.")


def play_bots(table: Table, thoughts: Thoughts | None = None) -> None:
    """Let the bots that are ready answer the present decision."""
    decision = table.record.decision_seq
    while table.record.decision_seq == decision and (bots := ready_bots(table)):
        seat = min(bots, key=lambda bot: table.record.places[bot].last_seq)
        bot = table.spec.find_bot(table.record.places[seat].bot)
        if not (ready := thoughts.in_place_of(bot, table, seat) if thoughts else bot):
            return
        _move_for(table, seat, ready, "bot")
        follow_preferences(table)


def play_defaults(table: Table, late: Collection[Seat], thoughts: Thoughts | None = None) -> None:
    """Time is up: answer the present decision for those seats."""
    decision = table.record.decision_seq
    finish_typing(table, "clock")
    while table.record.decision_seq == decision and (
        waiting := [s for s in table.waiting() if s in late]
    ):
        # Where any one seat may move, it is a person who is late, not a bot that is holding back.
        seat = min(waiting, key=lambda seat: bool(table.record.places[seat].bot))
        default = table.playing().default(seat)
        bot = partial(_playing, to_builtins(default)) if default else table.spec.bot
        if not (ready := thoughts.in_place_of(bot, table, seat) if thoughts else bot):
            break
        _move_for(table, seat, ready, "clock")
    follow_preferences(table)


def think(table: Table, seat: Seat) -> dict[str, Any] | None:
    """The default bot's move, for a `Thought`. It is given the seat's view, and nothing more."""
    if seat not in table.waiting():
        return None
    game = table.playing()
    move = table.spec.bot(game.view(seat), game.moves(seat), table.record.dice.for_bots())
    return dict(to_builtins(move))


def _playing(sent: dict[str, Any] | None, view: object, legal: Sequence[Move], rng: Random) -> Move:
    if sent is None:
        raise IllegalMove("It gave no move.")
    return convert(sent, type(chosen(sent, legal)))


def _move_for(table: Table, seat: Seat, bot: Bot, by: Mover) -> None:
    """A bot's move is checked like a person's. A bad one is replaced by the default move."""
    spec, game, names, rng = table.spec, table.playing(), table.names, table.record.dice.for_bots()
    view, legal = game.view(seat), game.moves(seat)
    try:
        move = bot(view, list(legal), rng)
        muse = table.muse(rng, table.record.memory)
        move = narrated(spec, move, view, names, muse, tersely=by == "clock")
        move, quotes = read_move(to_builtins(move), legal, view, names), muse.quoted
    except Exception as error:
        log.warning("The bot at table %s gets the default move: %r", table.id, error)
        move, quotes = game.default(seat) or random_bot(view, legal, rng), []
        move = narrated(replace(spec, narrator=None), move, view, names, rng)
    make_move(table, seat, move, by)
    table.new_entries[-1].quotes = quotes


def hint(table: Table, seat: Seat) -> Hint:
    """What the default bot would do in this seat, and why."""
    game = table.playing()
    if seat not in table.waiting() or table.record.typing:
        raise IllegalMove("There is nothing for you to decide just now.")
    view, names, spec = game.view(seat), table.names, table.spec
    move = spec.bot(view, game.moves(seat), Random(table.record.seq))
    reason = spec.reason(view, move, names) if spec.reason else "It is what the bot would play."
    playable = narrated(spec, move, view, names, Random(table.record.seq), tersely=True)
    return Hint(move.label(view, names), to_builtins(playable), reason)


def suggest(table: Table, seat: Seat, draft: Mapping[str, Any]) -> dict[str, str]:
    """Fresh words from the narrator for the text fields of a half-filled offer: "surprise me".

    Save the table afterwards, and nobody there will be dealt the same again.
    """
    game, names, narrator = table.playing(), table.names, table.spec.narrator
    view = game.view(seat)
    move = read_draft(draft, game.moves(seat), view, names)
    # It deals from the table's piles, but overhears nothing: a person's quote could not be traced.
    muse = table.muse(Random(), Memory(table.record.memory.dealt))
    return dict(narrator(view, move, names, muse)) if narrator else {}

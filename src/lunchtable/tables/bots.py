"""Moves that nobody chose: bots' turns, default moves and hints."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from msgspec import Struct, to_builtins

from lunchtable.engine import IllegalMove, Move, Seat
from lunchtable.engine.muse import Memory
from lunchtable.engine.narration import narrated
from lunchtable.engine.offers import read_draft
from lunchtable.tables.entries import Mover
from lunchtable.tables.play import finish_typing, follow_preferences, make_move
from lunchtable.tables.table import Table


class Hint(Struct, frozen=True):
    label: str
    move: dict[str, Any]
    reason: str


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


def play_bots(table: Table) -> None:
    """Let the bots that are ready answer the present decision."""
    decision = table.record.decision_seq
    while table.record.decision_seq == decision and (bots := ready_bots(table)):
        seat = min(bots, key=lambda bot: table.record.places[bot].last_seq)
        game, rng = table.playing(), table.record.dice.for_bots()
        view = game.view(seat)
        move = table.spec.find_bot(table.record.places[seat].bot)(view, game.moves(seat), rng)
        _narrate_and_move(table, seat, move, view, rng, "bot")
        follow_preferences(table)


def play_defaults(table: Table, late: Collection[Seat]) -> None:
    """Time is up: answer the present decision for those seats."""
    decision = table.record.decision_seq
    finish_typing(table, "clock")
    while table.record.decision_seq == decision and (
        waiting := [s for s in table.waiting() if s in late]
    ):
        # Where any one seat may move, it is a person who is late, not a bot that is holding back.
        seat = min(waiting, key=lambda seat: bool(table.record.places[seat].bot))
        game, rng = table.playing(), table.record.dice.for_bots()
        view = game.view(seat)
        move = game.default(seat) or table.spec.bot(view, game.moves(seat), rng)
        _narrate_and_move(table, seat, move, view, rng, "clock")
    follow_preferences(table)


def _narrate_and_move(
    table: Table, seat: Seat, move: Move, view: Struct, rng: Random, by: Mover
) -> None:
    muse = table.muse(rng, table.record.memory)
    move = narrated(table.spec, move, view, table.names, muse, tersely=by == "clock")
    make_move(table, seat, move, by)
    table.new_entries[-1].quotes = muse.quoted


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

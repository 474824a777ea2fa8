"""When a table next needs attention. The time is stored with it, so it survives a restart."""

from lunchtable.tables.bots import play_bots, play_defaults, racing, ready_bots
from lunchtable.tables.errors import NotNow
from lunchtable.tables.table import Table

RACE_PATIENCE = 30
"""How many times longer a bot waits when it could spoil a post that one of several is writing."""

UNATTENDED_MOVES = 100
"""After this many moves without a person, the clock of a game that may never end pauses itself."""


def deadline(table: Table) -> float | None:
    """When the default move will be played."""
    record = table.record
    if not table.game or record.status != "playing":
        return None
    limits: list[float] = []
    if record.settings.turn_seconds and not record.clock_paused:
        limits.append(record.settings.turn_seconds)
    limit = table.game.time_limit()
    if limit is not None and not record.typing and not table.pass_and_play:
        limits.append(limit)
    running = limits and table.waiting() and _people(table)
    return record.decision_at + min(limits) if running else None


def due_at(table: Table) -> float | None:
    times = [at for at in (_bots_due(table), deadline(table)) if at is not None]
    return min(times) if times else None


def run_due(table: Table) -> None:
    """Checked again under the table's lock, so that it happens once among many processes."""
    record = table.record
    bots_due, time_up = _bots_due(table), deadline(table)
    if bots_due is not None and bots_due <= table.now:
        play_bots(table)
    elif time_up is not None and time_up <= table.now:
        play_defaults(table)
        if table.spec.drop_in and record.seq - record.person_seq >= UNATTENDED_MOVES:
            record.clock_paused, record.person_seq = True, record.seq
            table.announce("Nobody seems to be here, so the clock has paused itself.")


def pause_clock(table: Table, token: str | None, paused: bool) -> None:
    record, seat = table.record, table.seat_of(token)
    if not record.settings.turn_seconds:
        raise NotNow("This table has no turn clock.")
    if paused != record.clock_paused:
        record.clock_paused = paused
        if not paused:
            record.decision_at = table.now
        table.announce(f"{table.names[seat]} {'paused' if paused else 'restarted'} the clock.")


def _bots_due(table: Table) -> float | None:
    if not ready_bots(table) or not (people := _people(table)):
        return None
    patience = RACE_PATIENCE if people > 1 and racing(table) else 1
    return table.record.decision_at + table.record.settings.bot_seconds * patience


def _people(table: Table) -> int:
    return sum(place.by_person for place in table.record.places)

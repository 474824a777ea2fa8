"""Setting a table up: a new one, its house rules and settings, and a rematch."""

import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from lunchtable.engine import GameSpec, Options
from lunchtable.tables import seating
from lunchtable.tables.dice import Dice, sha256
from lunchtable.tables.errors import NotNow
from lunchtable.tables.snapshot import Record, Settings
from lunchtable.tables.table import Table

# No look-alike letters, since invitations get read aloud. Twelve of these are 59 bits.
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
MAX_PROBLEM_LETTERS = 4000
TABLE_ID = re.compile(r"[a-z0-9]{1,32}")


def id_from(secret: str) -> str:
    number = int(sha256(f"table:{secret}"), 16)
    return "".join(
        _ID_LETTERS[number // len(_ID_LETTERS) ** n % len(_ID_LETTERS)] for n in range(12)
    )


def new_table(
    spec: GameSpec,
    token: str,
    host_name: str,
    options: Options,
    settings: Settings,
    now: float,
    *,
    seed: int | None = None,
    table_id: str = "",
    backstory: Sequence[tuple[str, str]] = (),
) -> Table:
    dice = Dice.new(seed)
    record = Record(settings, dice, now, host=0)
    table = Table(table_id or id_from(secrets.token_hex()), spec, record, now)
    table.options = options
    opening = table.announce(f"The {spec.title} table is set.")
    opening.commitments += [dice.commitment(), dice.commitment(ahead=1)]
    for heading, text in backstory:
        table.announce("From before this table:", {heading: text})
    seating.join(table, token, host_name)
    return table


def configure(
    table: Table, token: str | None, options: Mapping[str, Any], settings: Settings | None = None
) -> None:
    """Change the house rules that are named in `options`; None puts one back to its default."""
    host = table.require_host(token)
    if table.record.status != "lobby":
        raise NotNow("House rules are fixed once the game has started.")
    before = table.options
    after = table.spec.read_options({**msgspec.to_builtins(before), **options})
    settings = settings or table.record.settings
    for name in options:
        table.record.refused_uploads.pop(name, None)
    if (after, settings) != (before, table.record.settings):
        table.options, table.record.settings = after, settings
        table.announce(f"{table.names[host]} changed the house rules.")


def refuse_upload(table: Table, token: str | None, name: str, problem: str) -> None:
    table.require_host(token)
    table.record.refused_uploads[name] = problem[:MAX_PROBLEM_LETTERS]


def rematch_token(old_token: str | None) -> str:
    """The same every time, so that a second click on Rematch does not take a second seat."""
    return sha256(f"rematch:{old_token}")[:40]


def rematch_of(old: Table, old_token: str | None, token: str, now: float) -> Table:
    """A lobby with the same house rules and bots, and whoever shares the asker's device."""
    old.seat_of(old_token)
    if old.record.status != "over":
        raise NotNow("Finish this game first.")
    spec, (host_name, *sharers) = old.spec, [old.names[seat] for seat in old.seats_of(old_token)]
    kept = [rule.name for rule in spec.house_rules] + list(spec.uploads)
    options = spec.options(**{name: getattr(old.options, name) for name in kept})
    table = new_table(spec, token, host_name, options, old.record.settings, now)
    for name in sharers:
        seating.share_device(table, token, name)
    for place in old.record.places:
        if place.bot and not place.token_hash:
            seating.add_bot(table, token, place.bot, place.name)
    return table


def join_rematch(table: Table, token: str, names: Sequence[str]) -> None:
    if not table.seats_of(token):
        seating.join(table, token, names[0])
        for name in names[1:]:
            seating.share_device(table, token, name)


def link_rematch(table: Table, token: str | None, rematch: str, replacing: str) -> None:
    """`replacing` is empty, or a rematch that has since been deleted."""
    if table.record.rematch == replacing:
        table.record.rematch = rematch
        table.announce(f"{table.names[table.seat_of(token)]} wants a rematch.")

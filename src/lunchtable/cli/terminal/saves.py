"""The terminal's saved games: a database of its own, which no server's timers touch."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from lunchtable.engine import BadInput, GameSpec, Options
from lunchtable.store.database import StoreDown
from lunchtable.tables import lobby, play, seating
from lunchtable.tables.errors import Unreadable
from lunchtable.tables.repository import Repository, data_file
from lunchtable.tables.snapshot import Settings
from lunchtable.tables.table import Table

TOKEN = "terminal"
"""No secret: whoever can read the database is the player."""


def database() -> Path:
    return data_file("terminal.db")


@contextmanager
def opened() -> Iterator[Repository]:
    try:
        repository = Repository(str(database()))
        with closing(repository.store):
            yield repository
    except StoreDown as error:
        raise BadInput(f"Games cannot be saved in {database()} just now: {error}") from None
    except Unreadable as error:
        raise BadInput(str(error)) from None


def set_table(
    spec: GameSpec,
    people: Sequence[str],
    bots: int,
    options: Options,
    real_dice: bool,
    seed: int | None,
) -> Table:
    """A game that has started, and has yet to be saved."""
    host = people[0] if people else seating.BOT_NAMES[0]
    settings = Settings(real_dice=real_dice)
    table = lobby.new_table(spec, TOKEN, host, options, settings, time.time(), seed=seed)
    if not people:  # A table needs a host, even one that a bot plays for.
        table.record.places[0].bot = "default"
    for name in people[1:]:
        seating.share_device(table, TOKEN, name)
    while len(table.names) < len(people) + bots:
        seating.add_bot(table, TOKEN)
    play.start(table, TOKEN)
    return table


def find(repository: Repository, spec: GameSpec, table_id: str | None) -> Table:
    """That table, or else this game's unfinished one that was played last."""
    rows = [row for row in repository.store.every_table() if row.game == spec.name]
    unfinished = sorted((row.updated_at, row.id) for row in rows if row.status == "playing")
    ids = [each for _, each in reversed(unfinished)]
    if table_id is None and not ids:
        raise BadInput(f"There is no unfinished game of {spec.title}. Leave out --resume for one.")
    if table_id is not None and table_id not in [row.id for row in rows]:
        others = f" Unfinished, latest first: {', '.join(ids[:10])}." if ids else ""
        raise BadInput(f"There is no saved game of {spec.title} called {table_id!r}.{others}")
    return repository.open(table_id or ids[0])

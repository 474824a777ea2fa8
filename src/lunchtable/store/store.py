"""Reading and writing tables. The store never looks inside a snapshot or an entry."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_, update

from lunchtable.store.database import open_database
from lunchtable.store.migrate import migrate
from lunchtable.store.schema import entries, tables

T = TypeVar("T")


class TableRow(NamedTuple):
    id: str
    game: str
    status: str
    version: int
    """Goes up with every write, chat included."""
    due_at: float | None
    updated_at: float
    schema: int
    snapshot: str
    excused: float = 0.0
    """How far the snapshot's times are to be moved, for outages since it was written."""


class EntryRow(NamedTuple):
    table_id: str
    stream: str
    number: int
    body: str


class Write(NamedTuple):
    table: TableRow
    entries: Sequence[EntryRow]


Change = Callable[[TableRow | None], tuple[Write | None, T]]
"""Given a locked table (None if there is none), returns what to write and what to answer."""

_READ = select(tables).where(tables.c.id.in_(bindparam("ids", expanding=True)))
_LOCK = _READ.with_for_update()
_LOCK_THE_FREE = _READ.with_for_update(skip_locked=True)
_UPDATE = update(tables).values({name: bindparam(name) for name in TableRow._fields[1:]})
_PICK = select(entries).where(tuple_(*entries.primary_key).in_(bindparam("keys", expanding=True)))
_CHUNK = 500


class Skipped(Exception):
    """The table was not free, or is not there. A change on its own would wait and find out."""


class Store:
    def __init__(self, address: str, *, create: bool = True) -> None:
        self.database = open_database(address, create=create)
        self.origin = secrets.token_hex(4)
        """Marks this process's announcements, which it need not hear again."""
        migrate(self.database, create=create)
        # Quicker than binding by name. The rows' fields are in the order of the columns.
        engine = self.database.engine
        self._update_sql = str(_UPDATE.where(tables.c.id == bindparam("key")).compile(engine))
        self._append_sql = str(insert(entries).compile(engine))

    def close(self) -> None:
        self.database.close()

    def create(self, write: Write) -> None:
        with self.database.writing() as connection:
            connection.execute(insert(tables), write.table._asdict())
            self._append(connection, list(write.entries))

    def change(self, changes: Sequence[tuple[str, Change[T]]]) -> list[T | Exception]:
        """Run changes in order, in one transaction. One that raises spoils only its own answer.

        Waiting for one row while holding another could deadlock, so a batch waits for none.
        """
        ids = list({table_id for table_id, _ in changes})
        skipping = self.database.shared and len(ids) > 1
        with self.database.writing() as connection:
            found = connection.execute(_LOCK_THE_FREE if skipping else _LOCK, {"ids": ids})
            rows = {row[0]: TableRow._make(row) for row in found.all()}
            answers: list[T | Exception] = []
            writes = []
            for table_id, change in changes:
                try:
                    if skipping and table_id not in rows:
                        raise Skipped
                    write, answer = change(rows.get(table_id))
                except Exception as error:
                    answers.append(error)
                    continue
                answers.append(answer)
                if write:
                    rows[table_id] = write.table
                    writes.append(write)
            if writes:
                self._write(connection, writes)
        return answers

    def _write(self, connection: Connection, writes: Sequence[Write]) -> None:
        latest = {write.table.id: write.table for write in writes}
        rows = [(*row[1:], row.id) for row in latest.values()]
        connection.exec_driver_sql(self._update_sql, rows)
        self._append(connection, [entry for write in writes for entry in write.entries])
        self._announce(connection, latest)

    def _append(self, connection: Connection, rows: list[EntryRow]) -> None:
        if rows:
            connection.exec_driver_sql(self._append_sql, rows)

    def _announce(self, connection: Connection, table_ids: Collection[str]) -> None:
        self.database.announce(connection, [f"{self.origin} {each}" for each in table_ids])

    def delete(self, table_id: str) -> bool:
        with self.database.writing() as connection:
            deleted = connection.execute(delete(tables).where(tables.c.id == table_id)).rowcount
            connection.execute(delete(entries).where(entries.c.table_id == table_id))
            self._announce(connection, [table_id])
        return bool(deleted)

    def read(self, table_ids: Sequence[str]) -> list[TableRow]:
        with self.database.reading() as connection:
            return [TableRow._make(row) for row in connection.execute(_READ, {"ids": table_ids})]

    def read_whole(self, table_id: str) -> Write | None:
        """A table and all its entries, as they were at one moment."""
        with self.database.reading() as connection:
            connection.exec_driver_sql(self.database.hold_still)
            row = connection.execute(_READ, {"ids": [table_id]}).first()
            rows = connection.execute(select(entries).where(entries.c.table_id == table_id))
            return Write(TableRow._make(row), list(map(EntryRow._make, rows))) if row else None

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        with self.database.reading() as connection:
            for chunk in _chunks(table_ids):
                query = select(tables.c.id, tables.c.version).where(tables.c.id.in_(chunk))
                found.update((row.id, row.version) for row in connection.execute(query))
        return found

    def entries(self, table_id: str, stream: str, after: int, until: int) -> list[str]:
        """The bodies of the entries whose numbers are above `after`, up to `until`."""
        query = (
            select(entries.c.body)
            .where(entries.c.table_id == table_id, entries.c.stream == stream)
            .where(entries.c.number > after, entries.c.number <= until)
            .order_by(entries.c.number)
        )
        with self.database.reading() as connection:
            return list(connection.scalars(query))

    def entry_of_each(self, stream: str, numbers: Mapping[str, int]) -> dict[str, str]:
        """The bodies of one entry a table, by table."""
        keys = [(table_id, stream, number) for table_id, number in numbers.items()]
        with self.database.reading() as connection:
            found = [connection.execute(_PICK, {"keys": chunk}).all() for chunk in _chunks(keys)]
        return {row.table_id: row.body for rows in found for row in rows}

    def soonest_due(self, limit: int, ignoring: Collection[str]) -> list[tuple[str, float]]:
        query = (
            select(tables.c.id, tables.c.due_at)
            .where(tables.c.due_at.is_not(None), tables.c.id.not_in(ignoring))
            .order_by(tables.c.due_at)
            .limit(limit)
        )
        with self.database.reading() as connection:
            return [(row.id, row.due_at) for row in connection.execute(query)]

    def every_table(self) -> Iterator[TableRow]:
        last = ""
        while True:
            query = select(tables).where(tables.c.id > last).order_by(tables.c.id).limit(_CHUNK)
            with self.database.reading() as connection:
                page = [TableRow._make(row) for row in connection.execute(query)]
            if not page:
                return
            yield from page
            last = page[-1].id


def _chunks(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """Databases refuse a statement that lists too many values."""
    return (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))

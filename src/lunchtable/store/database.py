"""Connections and locks: all that differs between SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, exc, func, make_url, select, text
from sqlalchemy.pool import QueuePool

from lunchtable.engine import BadInput

CHANNEL = "lunchtable"
LOCK_SECONDS = 10
_MIGRATION_LOCK = 0x6C756E6368
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', unnest(CAST(:messages AS text[])))")
_PRIVATE = 0o600  # a database holds hands, and the secrets of the dice


class StoreDown(Exception):
    """The database cannot be reached or written. The message is for the operator."""


class Clash(Exception):
    """A row that was to be added is there already: one table is at fault, not the database."""


class Database:
    engine: Engine
    _writer: Engine
    shared = False
    """Whether several writers can work at once, each locking only its own rows."""
    hold_still: str
    """The statement after which a connection's reads all see the same moment."""

    def reading(self) -> AbstractContextManager[Connection]:
        return self._connected(self.engine)

    def close(self) -> None:
        self.engine.dispose()
        self._writer.dispose()

    @contextmanager
    def _connected(self, engine: Engine) -> Iterator[Connection]:
        self._check()
        try:
            with engine.connect() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise Clash(str(error.orig).strip()) from None
        except exc.DBAPIError as error:
            raise StoreDown(str(error.orig).strip()) from error
        except exc.TimeoutError as error:
            raise StoreDown("every connection is busy") from error

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[Connection]:
        """A transaction, on disk when the block ends. `alone` waits for others that ask so."""
        with self._connected(self._writer) as connection:
            self._begin(connection, alone)
            yield connection
            connection.commit()

    def announce(self, connection: Connection, messages: list[str]) -> None:
        """Tell other processes something, if and when this transaction commits."""

    def back_up(self, target: Path) -> None:
        raise BadInput("Back PostgreSQL up with pg_dump, or into a file with `lunchtable db copy`.")

    def _check(self) -> None:
        """Raise `StoreDown` for a failure that using the database would not show."""

    def _begin(self, connection: Connection, alone: bool) -> None:
        raise NotImplementedError


class SQLite(Database):
    hold_still = "BEGIN"

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path.expanduser().resolve()
        # The same snapshots are written again and again, so a longer log means less to copy back.
        # A command that only visits the database leaves checkpoints to its server.
        self._checkpoint_pages = 4000 if create else 0
        try:
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(_PRIVATE)
            self._inode = self.path.stat().st_ino
            if create:  # or it may be another program's file, to be left as it is
                self._switch_to_wal()
        except OSError as error:
            raise StoreDown(f"{self.path}: {error.strerror}") from error
        except sqlite3.Error as error:
            raise StoreDown(f"{self.path}: {error}") from error
        pool = partial(
            create_engine,
            "sqlite://",
            creator=self.connect,
            poolclass=QueuePool,
            hide_parameters=True,
        )
        self.engine = pool()
        # Before 3.51.3, two connections that write or checkpoint at once can damage the file.
        self._writer = pool(pool_size=1, max_overflow=0)

    def connect(self) -> sqlite3.Connection:
        # With mode=rw, a file that has gone missing is an error, not a new and empty database.
        address = f"{self.path.as_uri()}?mode=rw"
        connection = sqlite3.connect(
            address, timeout=LOCK_SECONDS, uri=True, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA wal_autocheckpoint = {self._checkpoint_pages}")
        # Strict decoding would let one damaged row fail every query that meets it.
        connection.text_factory = partial(str, errors="replace")
        return connection

    def back_up(self, target: Path) -> None:
        try:
            target.touch(_PRIVATE, exist_ok=False)
        except OSError as error:
            raise BadInput(f"Cannot write {target}: {error.strerror}.") from None
        try:
            with self.reading() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (target.resolve().as_uri(),))
        except BaseException:
            target.unlink()  # half a backup would pass for a whole one
            raise

    def _switch_to_wal(self) -> None:
        """SQLite does not wait for this lock itself, and another process may be starting too."""
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                with closing(self.connect()) as connection:
                    connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def _begin(self, connection: Connection, alone: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _check(self) -> None:
        """Writes to a deleted file succeed, and would be acknowledged and then lost."""
        try:
            inode = self.path.stat().st_ino
        except OSError as error:
            raise StoreDown(f"{self.path}: {error.strerror}") from error
        if inode != self._inode:
            self.close()
            self._inode = inode
            raise StoreDown(f"{self.path} was replaced, and has been opened again")


class PostgreSQL(Database):
    shared = True
    hold_still = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, address: str) -> None:
        try:
            url = make_url(address).set(drivername="postgresql+psycopg")
            self.engine = self._writer = create_engine(
                url,
                paramstyle="format",  # by position, as SQLite's are
                pool_size=8,
                pool_timeout=LOCK_SECONDS,
                pool_pre_ping=True,
                hide_parameters=True,
                connect_args={
                    "client_encoding": "utf8",
                    "connect_timeout": 5,
                    "keepalives_idle": LOCK_SECONDS,
                    "tcp_user_timeout": LOCK_SECONDS * 1000,
                },
            )
        except ImportError:
            advice = 'In a clone of lunchtable, run: pip install ".[postgres]"'
            raise BadInput(f"PostgreSQL needs the postgres extra. {advice}") from None
        except (exc.ArgumentError, ValueError):
            raise BadInput("That is not an address like postgresql://user@host/name.") from None
        event.listen(self.engine, "connect", _limit_waiting)

    def announce(self, connection: Connection, messages: list[str]) -> None:
        connection.execute(_NOTIFY, {"messages": messages})

    def _begin(self, connection: Connection, alone: bool) -> None:
        if alone:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def _limit_waiting(connection: Any, _: object) -> None:
    """A process that hangs while it holds a table must not hold the others up for ever."""
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * LOCK_SECONDS}s'")
    connection.commit()


def open_database(address: str, *, create: bool = True) -> Database:
    """A path to a SQLite file, or a `postgresql://` address."""
    scheme, is_url, rest = address.partition("://")
    if not is_url:
        return SQLite(Path(address), create=create)
    if scheme == "sqlite":
        return SQLite(Path(rest.removeprefix("/")), create=create)
    if scheme.partition("+")[0] in ("postgresql", "postgres"):
        return PostgreSQL(address)
    raise BadInput(f"A database is a file path or a postgresql:// address, not {scheme}://.")

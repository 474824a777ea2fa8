"""Connections and locks: all that differs between SQLite and PostgreSQL."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Engine, create_engine, event, exc, func, make_url, select, text
from sqlalchemy.pool import QueuePool

from lunchtable.engine import BadInput

CHANNEL = "lunchtable"
LOCK_SECONDS = 10
_MIGRATION_LOCK = 0x6C756E6368
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', unnest(CAST(:messages AS text[])))")
_PRIVATE = 0o600  # a database holds hands, and the secrets of the dice
_SERVER_LOCK_SECONDS = 1
_POSTGRESQL_URL = re.compile(r"^postgres(ql)?(\+\w+)?://")
_POSTGRESQL_KEYWORDS = re.compile(r"(^|\s)(host|hostaddr|dbname|user|password|service)\s*=")


class StoreDown(Exception):
    """The database cannot be reached or written. The message is for the operator."""


class Clash(Exception):
    """A row that was to be added is there already: one table is at fault, not the database."""


class Unreadable(Exception):
    """Something stored is damaged, or is too new. The rest of the database may be sound."""


class Database:
    place: str
    """Where the data is, without any password."""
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
            kind = Unreadable if self._is_damage(error.orig) else StoreDown
            raise kind(str(error.orig).strip()) from error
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

    def prepare(self) -> None:
        """Get ready to hold tables, once it is known to be no other application's."""

    def claim(self) -> None:
        """Refuse if another server has a database that they cannot share."""

    def move_aside(self, table_id: str) -> None:
        """Get a sound row away from damage that keeps it from being written."""

    def back_up(self, target: Path) -> None:
        raise BadInput("Back PostgreSQL up with pg_dump, or into a file with `lunchtable db copy`.")

    def _check(self) -> None:
        """Raise `StoreDown` for a failure that using the database would not show."""

    def _begin(self, connection: Connection, alone: bool) -> None:
        raise NotImplementedError

    def _is_damage(self, error: Any) -> bool:
        raise NotImplementedError


class SQLite(Database):
    hold_still = "BEGIN"

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path.expanduser().resolve()
        self.place = str(self.path)
        self._claim: sqlite3.Connection | None = None
        # The same snapshots are written again and again, so a longer log means less to copy back.
        # A command that only visits the database leaves checkpoints to its server.
        self._checkpoint_pages = 4000 if create else 0
        try:
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(_PRIVATE)
            self._inode = self.path.stat().st_ino
        except OSError as error:
            raise StoreDown(f"{self.path}: {error.strerror}") from error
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
        address = f"{sqlite_uri(self.path)}?mode=rw"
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
                connection.exec_driver_sql("VACUUM INTO ?", (sqlite_uri(target.resolve()),))
        except BaseException:
            target.unlink()  # half a backup would pass for a whole one
            raise

    def claim(self) -> None:
        """A lock on an empty file beside the database, which ends however the process does."""
        lock = f"{self.path}-lock"
        try:
            self._claim = sqlite3.connect(lock, _SERVER_LOCK_SECONDS, check_same_thread=False)
            self._claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreDown(f"{lock}: {error}") from error
            advice = "Stop that one, or give this one another --db."
            raise BadInput(f"Another server is already using {self.path}. {advice}") from None

    def move_aside(self, table_id: str) -> None:
        """A row that outgrows its page disturbs the pages beside it, so it goes to an end."""
        for end in "max(rowid) + 1", "min(rowid) - 1":
            move = f"UPDATE tables SET rowid = (SELECT {end} FROM tables) WHERE id = ?"
            with suppress(Unreadable):
                with self.writing() as connection:
                    connection.exec_driver_sql(move, (table_id,))
                return

    def close(self) -> None:
        super().close()
        if self._claim:
            self._claim.close()

    def prepare(self) -> None:
        self.engine.dispose()  # its connections were opened in the old mode
        # SQLite does not wait for this lock itself, and another process may be starting too.
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                with closing(self.connect()) as connection:
                    connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.Error as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise StoreDown(f"{self.path}: {error}") from error
                time.sleep(0.05)

    def _begin(self, connection: Connection, alone: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _is_damage(self, error: Any) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")

    def _check(self) -> None:
        """Writes to a deleted file succeed, and would be acknowledged and then lost."""
        try:
            inode = self.path.stat().st_ino
        except OSError as error:
            raise StoreDown(f"{self.path}: {error.strerror}") from error
        if inode != self._inode:
            super().close()
            self._inode = inode
            raise StoreDown(f"{self.path} was replaced, and has been opened again")


class PostgreSQL(Database):
    place = "PostgreSQL"
    shared = True
    hold_still = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, address: str) -> None:
        try:
            from psycopg import ProgrammingError
        except ImportError:
            advice = 'In a clone of lunchtable, run: pip install ".[postgres]"'
            raise BadInput(f"PostgreSQL needs the postgres extra. {advice}") from None
        try:
            given = _settings_in(address)
        except (ProgrammingError, UnicodeError):  # whose message may quote the password
            raise BadInput("That is not an address like postgresql://user@host/name.") from None
        self.engine = self._writer = create_engine(
            "postgresql+psycopg://",
            paramstyle="format",  # by position, as SQLite's are
            pool_size=8,
            pool_timeout=LOCK_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={
                "connect_timeout": 5,
                "keepalives_idle": LOCK_SECONDS,
                "tcp_user_timeout": LOCK_SECONDS * 1000,
                **given,
                "client_encoding": "utf8",
            },
        )
        event.listen(self.engine, "connect", _limit_waiting)

    def prepare(self) -> None:
        with self.reading() as connection:
            encoding = connection.scalar(text("SHOW server_encoding"))
        if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
            raise BadInput(
                f"That database's encoding is {encoding}, which cannot hold all that players "
                "write. Make one with: createdb --encoding UTF8 --template template0 NAME"
            )

    def announce(self, connection: Connection, messages: list[str]) -> None:
        connection.execute(_NOTIFY, {"messages": messages})

    def _begin(self, connection: Connection, alone: bool) -> None:
        if alone:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))

    def _is_damage(self, error: Any) -> bool:
        return error.sqlstate in ("XX001", "XX002")  # in the data, and in an index


def _settings_in(address: str) -> dict[str, Any]:
    """As SQLAlchemy reads it, but as psql does if it has escapes or commas before its query."""
    from psycopg.conninfo import conninfo_to_dict
    from sqlalchemy.dialects.postgresql.psycopg import dialect

    with suppress(exc.ArgumentError, ValueError):
        url = make_url(address)
        if not re.search("[%,]", f"{url.host}{url.database}"):
            return dict(dialect().create_connect_args(url)[1])  # type: ignore[no-untyped-call]
    return conninfo_to_dict(_POSTGRESQL_URL.sub("postgresql://", address))


def _limit_waiting(connection: Any, _: object) -> None:
    """A process that hangs while it holds a table must not hold the others up for ever."""
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * LOCK_SECONDS}s'")
    connection.commit()


def sqlite_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the authority, and SQLite allows none."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def open_database(address: str, *, create: bool = True) -> Database:
    """A path to a SQLite file, or any address that PostgreSQL's own programs take."""
    scheme, is_url, rest = address.partition("://")
    if is_url and scheme == "sqlite":
        return SQLite(Path(rest.removeprefix("/")), create=create)
    if _POSTGRESQL_URL.match(address) or _POSTGRESQL_KEYWORDS.search(address):
        return PostgreSQL(address)
    if is_url:
        raise BadInput(f"A database is a file path or a postgresql:// address, not {scheme}://.")
    return SQLite(Path(address), create=create)

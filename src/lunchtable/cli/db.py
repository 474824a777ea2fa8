"""`lunchtable db`: look after a database, whether or not a server is using it."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct

from lunchtable.cli.db_flag import DbFlag, database
from lunchtable.engine.errors import BadInput, unknown_name
from lunchtable.kit.console import JsonFlag, print_json, warn
from lunchtable.kit.decks import SavedDeck
from lunchtable.kit.text import printable
from lunchtable.store import backups
from lunchtable.store.address import sqlite_path
from lunchtable.store.database import Unreadable
from lunchtable.store.store import Store, TableRow
from lunchtable.tables.actions.people import seat_links
from lunchtable.tables.actions.people.lobby import TABLE_ID
from lunchtable.tables.actions.play import turns
from lunchtable.tables.groups.moderator import Moderator
from lunchtable.tables.model.table import OPERATOR, Table, new_token
from lunchtable.tables.runtime import maintenance
from lunchtable.tables.runtime.repository import Repository

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_AFTER_RESTORING = "When the server starts, open pages reset and the dice get new secrets."

TableId = Annotated[str, typer.Argument(help="Its id, as `db list` shows it.")]


class TableListing(Struct):
    table: str
    game: str
    status: str
    updated: datetime
    players: list[str] = []
    problem: str | None = None
    """Why the table cannot be opened."""


class DeckListing(Struct):
    deck: str
    game: str
    name: str
    updated: datetime


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, to hold the backup.")],
    db: DbFlag = None,
) -> None:
    """Back the database up, even while it is in use."""
    with _opened(db) as store:
        problems = backups.back_up(store, file)
    typer.echo(printable(f"Backed up {store.database.location} to {file}."))
    _exit_if_any(problems)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or any copy of a SQLite database.")],
    db: DbFlag = None,
) -> None:
    """Put a backup in the database's place. What was there is kept in another file."""
    with database(db) as address:
        kept = backups.restore(file, address)
    place = sqlite_path(address) or "PostgreSQL"
    typer.echo(printable(f"Restored {file} to {place}. {_AFTER_RESTORING}"))
    typer.echo("Anything hidden or deleted since the backup has come back, as have replaced links.")
    if kept:
        typer.echo(printable(f"What it replaced is in {kept}. Delete that once you are sure."))


def copy(
    source: Annotated[str, typer.Argument(help="A SQLite file or a postgresql:// address.")],
    target: Annotated[str, typer.Argument(help="The same. A file is made if there is none.")],
) -> None:
    """Copy every table and deck to another database. Nothing there is overwritten."""
    with _opened(source) as old, _opened(target, create=True) as new:
        report = backups.copy_all(old, new)
    typer.echo(f"Tables copied: {report.copied}. Already there: {report.already_there}.")
    if report.decks_copied:
        typer.echo(f"Decks copied: {report.decks_copied}.")
    _exit_if_any(report.problems)


def list_tables(db: DbFlag = None, json: JsonFlag = False) -> None:
    """List the tables and then the decks, with the most recently used first."""
    with _opened(db) as store:
        tables = [_listed(row, store) for row in store.every_table()]
        lost = sorted(store.damaged - {each.table for each in tables})
        decks: list[DeckListing] = []
        try:
            decks += map(_deck_listed, store.decks.without_cards())
        except Unreadable:
            warn([f"The list of decks: {backups.DAMAGED}"])
    tables += [TableListing(each, "?", "?", _LONG_AGO, problem=backups.DAMAGED) for each in lost]
    tables.sort(key=lambda each: each.updated, reverse=True)
    if json:
        print_json({"tables": tables, "decks": decks})
        return
    for each in tables:
        columns = f"{each.table}  {each.game:12} {each.status:8} {each.updated:%Y-%m-%d %H:%M} UTC"
        typer.echo(printable(f"{columns}  {each.problem or ', '.join(each.players)}"))
    if not tables:
        typer.echo("There are no tables.")
    for deck in decks:
        columns = f"{deck.deck}  {deck.game:12} deck     {deck.updated:%Y-%m-%d %H:%M} UTC"
        typer.echo(printable(f"{columns}  {deck.name}"))


def delete(
    tables: Annotated[list[str], typer.Argument(help="Their ids, as `db list` shows them.")],
    db: DbFlag = None,
) -> None:
    """Delete tables or decks for good, with all that was written at them."""
    with _opened(db) as store:
        decks = [each for each in tables if not (TABLE_ID.fullmatch(each) and store.read([each]))]
        for each in decks:
            if not (each.isalnum() and store.decks.without_cards([each])):
                advice = "`db list` shows their ids."
                raise BadInput(
                    f"There is no table or deck {each!r}, so nothing was deleted. {advice}"
                )
        for each in dict.fromkeys(tables):
            (store.decks.delete if each in decks else store.delete)(each)
            typer.echo(f"Deleted {each}.")


def prune(
    idle_days: Annotated[float, typer.Option(min=0, help="How long each must have been idle.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say which would go.")] = False,
    db: DbFlag = None,
    json: JsonFlag = False,
) -> None:
    """Delete the tables and decks that have long been idle, but no table with a clock running."""
    with _opened(db) as store:
        rows = maintenance.prune(store, idle_days, time.time(), dry_run=dry_run)
        decks = maintenance.prune_decks(store, idle_days, time.time(), dry_run=dry_run)
    if json:
        ids = {"tables": [row.id for row in rows], "decks": [deck.id for deck in decks]}
        print_json({**ids, "deleted": not dry_run})
        return
    for row in rows:
        typer.echo(printable(f"{row.id}  {row.game:12} {row.status}"))
    typer.echo(f"Tables {'that would be ' if dry_run else ''}deleted: {len(rows)}.")
    for deck in decks:
        typer.echo(printable(f"{deck.id}  {deck.game:12} {deck.name}"))
    if decks:
        typer.echo(f"Decks {'that would be ' if dry_run else ''}deleted: {len(decks)}.")


def close(table: TableId, db: DbFlag = None) -> None:
    """End a table's game as it stands. It can still be read."""
    with _opened(db) as store:
        maintenance.as_operator(Repository(store), table, lambda at: turns.close(at, None))
    typer.echo(f"Closed {table}.")


def hide(
    table: TableId,
    words: Annotated[str, typer.Argument(help="A few words of it, in quotes.")],
    db: DbFlag = None,
) -> None:
    """Hide every text, chat message and name at a table that has these words, for good."""
    with _opened(db) as store:
        for text in asyncio.run(Moderator.operator(Repository(store), table).hide_phrase(words)):
            typer.echo(printable(f"Hidden: {' '.join(text.split())[:70]}"))


def restored(db: DbFlag = None) -> None:
    """Say that the database was put back by other means than `db restore`, such as pg_restore."""
    with _opened(db) as store:
        store.mark_restored()
    typer.echo(_AFTER_RESTORING)


def link(
    table: TableId,
    seat: Annotated[str, typer.Argument(help="The player's name, or their seat's number from 0.")],
    db: DbFlag = None,
    public_url: Annotated[
        str, typer.Option(envvar="LUNCHTABLE_PUBLIC_URL", help="The address that players use.")
    ] = "http://127.0.0.1:8000",
    json: JsonFlag = False,
) -> None:
    """Make a new seat link, for a player whom nobody else can let back in. The old one stops."""
    token = new_token()

    def relink(at: Table) -> None:
        seats = {name.casefold(): number for number, name in enumerate(at.names)}
        seats |= {str(number): number for number in range(len(at.names))}
        if seat.casefold() not in seats:
            raise unknown_name("seat", seat, [f"{n} ({name})" for n, name in enumerate(at.names)])
        seat_links.relink(at, seats[seat.casefold()], token, OPERATOR)

    with _opened(db) as store:
        number = Repository(store).change(table, relink).seat_of(token)
    address = f"{public_url.rstrip('/')}/t/{table}/seat/{token}"
    if json:
        print_json({"table": table, "seat": number, "token": token, "link": address})
    else:
        typer.echo(address)


@contextmanager
def _opened(flag: str | None, *, create: bool = False) -> Iterator[Store]:
    with database(flag) as address, closing(Store(address, create=create)) as store:
        yield store


def _exit_if_any(problems: list[str]) -> None:
    if problems:
        typer.echo(printable("\n".join(problems)))
        raise typer.Exit(1)


def _deck_listed(deck: SavedDeck) -> DeckListing:
    return DeckListing(deck.id, deck.game, deck.name, datetime.fromtimestamp(deck.updated_at, UTC))


def _listed(row: TableRow, store: Store) -> TableListing:
    listed = TableListing(row.id, row.game, row.status, datetime.fromtimestamp(row.updated_at, UTC))
    try:
        listed.players = Table.open(row, row.updated_at, store).names
    except Unreadable as error:
        listed.problem = str(error)
    return listed

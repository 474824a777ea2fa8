"""The `--db` flag, which several commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from lunchtable.engine.errors import BadInput

if TYPE_CHECKING:
    from lunchtable.store.store import Store

DbFlag = Annotated[
    str | None,
    typer.Option(
        envvar="LUNCHTABLE_DB",
        metavar="PATH_OR_URL",
        help="A SQLite file or a postgresql:// address. By default, a file in your data folder.",
    ),
]


@contextmanager
def database(flag: str | None) -> Iterator[str]:
    """The address to use. If the database fails within the block, that is said plainly."""
    from lunchtable.store.database import StoreDown, Unreadable
    from lunchtable.tables.repository import data_file

    try:
        yield flag or str(data_file())
    except (StoreDown, Unreadable) as error:
        raise BadInput(f"Cannot use the database: {error}") from None


@contextmanager
def opened(flag: str | None, *, create: bool = False) -> Iterator["Store"]:
    from lunchtable.store.store import Store

    with database(flag) as address, closing(Store(address, create=create)) as store:
        yield store

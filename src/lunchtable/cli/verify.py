"""`lunchtable verify`."""

from typing import Annotated

import typer

from lunchtable.kit.console import JsonFlag, print_json, read_file
from lunchtable.kit.text import printable

MAX_EXPORT_BYTES = 1_000_000_000


def verify(
    file: Annotated[str, typer.Argument(help="A game's JSON export, or - for standard input.")],
    json: JsonFlag = False,
) -> None:
    """Check that a game's dice were fair, from its export."""
    from lunchtable.kit.decoding import decode
    from lunchtable.tables.exports import verify as checks

    text, warning = decode(read_file(file, MAX_EXPORT_BYTES))
    if warning:
        typer.echo(warning, err=True)
    export = checks.read_export(text)
    verdict = checks.verify(export)
    if json:
        print_json(verdict)
    else:
        counted = f"Rolls checked: {verdict.rolls}. Hidden draws checked: {verdict.draws}."
        replayed = ", and the game replays as recorded" if verdict.replayed else ""
        counted += " Sentences, names and players' words are not checked."
        summary = f"Nothing is amiss{replayed}." if verdict.ok else "This record does not hold up."
        hashes = [f"First published hash: {each.commitment}" for each in export.secrets[:1]]
        lines = [summary, *verdict.problems, counted, *verdict.notes, *hashes]
        typer.echo(printable("\n".join(lines)))
    if not verdict.ok:
        raise typer.Exit(1)

"""The Nerdball board in a terminal: ten rows at most, with eight players."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lunchtable.engine import Names, Seat
from lunchtable.kit.english import percent
from lunchtable.kit.text import printable

from .rules.view import View
from .wording.captions import OUTCOME_NAMES, cast_of, showing


def board(view: View, seat: Seat | None, names: Names) -> RenderableType:
    court = Table.grid(padding=(0, 2))
    court.add_column(style="bold", min_width=9)
    court.add_column(no_wrap=True, max_width=69)
    for label, text in _court(view, names):
        court.add_row(label, Text(printable(text)))
    sheets = Table.grid(padding=(0, 2))
    for _ in range(2):
        sheets.add_column(no_wrap=True, max_width=14, style="bold")
        sheets.add_column(no_wrap=True)
    cells = [cell for owner in range(len(view.players)) for cell in _sheet(view, owner, names)]
    for start in range(0, len(cells), 4):
        sheets.add_row(*cells[start : start + 4])
    return Group(court, sheets)


def _court(view: View, names: Names) -> Iterator[tuple[str, str]]:
    yield "Dice", f"nerds’ bowl {_dice(view.bowl)}   bullies’ box {_dice(view.box)}"
    if view.stage not in ("introducing", "closing"):
        cast = cast_of(view, view.turn.target, names)
        yield "Target", f"{names[view.turn.target]}’s nerd, {cast.nerd}, facing {cast.bully}"
    if view.clash:
        yield "Rolled", f"{showing(view.clash)}: {OUTCOME_NAMES[view.clash.outcome]}"
    if view.stage in ("picking", "tied"):
        for die in view.turn.throwable(view.bowl):
            chances = view.throw_chances(die).items()
            odds = (f"{OUTCOME_NAMES[what]} {percent(p)}" for what, p in chances if p)
            yield f"With a d{die}", "  ".join(odds)


def _dice(dice: Iterable[int]) -> str:
    return " ".join(f"{count}d{sides}" for sides, count in Counter(dice).items()) or "empty"


def _sheet(view: View, seat: Seat, names: Names) -> tuple[Text, Text]:
    player = view.players[seat]
    side = ("bully", "red") if player.out else ("nerd", "cyan")
    left = f", {len(player.unspent(True))} good, {len(player.unspent(False))} bad"
    return Text(printable(names[seat])), Text.assemble(side, left)

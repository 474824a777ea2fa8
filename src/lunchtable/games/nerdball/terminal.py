"""The Nerdball board in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from lunchtable.engine import Names, Seat
from lunchtable.kit.english import percent
from lunchtable.kit.text import printable

from .rules.state import Picking, Tied
from .rules.view import View
from .wording.captions import OUTCOME_NAMES, cast_of, casualty_name, gist, showing


def board(view: View, seat: Seat | None, names: Names) -> RenderableType:
    court = Panel(Group(*_court(view)), title="The gym", title_align="left")
    return Group(court, *(_sheet(view, owner, names) for owner in range(len(view.players))))


def _court(view: View) -> Iterator[Text]:
    yield Text.assemble(("Nerds’ bowl   ", "bold cyan"), _dice(view.bowl))
    yield Text.assemble(("Bullies’ box  ", "bold red"), _dice(view.box))
    if view.casualties:
        bench = "; ".join(casualty_name(view, hit.number) for hit in view.casualties)
        yield Text.assemble(("On the bench  ", "bold"), printable(bench))
    if view.clash:
        outcome = OUTCOME_NAMES[view.clash.outcome]
        yield Text.assemble(("Rolled        ", "bold"), f"{showing(view.clash)}: {outcome}")
    if isinstance(view.phase, Picking | Tied):
        for die in view.turn.throwable(view.bowl):
            chances = view.throw_chances(die).items()
            odds = "  ".join(f"{OUTCOME_NAMES[what]} {percent(p)}" for what, p in chances if p)
            yield Text.assemble((f"With a d{die}     ", "bold"), odds)


def _dice(dice: Iterable[int]) -> str:
    return "  ".join(f"{count}d{sides}" for sides, count in Counter(dice).items()) or "empty"


def _sheet(view: View, seat: Seat, names: Names) -> RenderableType:
    """One line for a sheet, and the flashbacks too for the one that is being thrown at."""
    player, cast = view.players[seat], cast_of(view, seat, names)
    good, bad = len(player.unspent(positive=True)), len(player.unspent(positive=False))
    lines = [
        Text.assemble(
            (printable(f"{names[seat]}: {cast.nerd} and {cast.bully}"), "bold"),
            f" ({'out' if player.out else 'in'}; flashbacks left: {good} good, {bad} bad)",
        )
    ]
    if seat == view.turn.target:
        for flashback in player.flashbacks:
            mark, color = ("+", "green") if flashback.positive else ("-", "magenta")
            style = "dim strike" if flashback.crossed_out else color
            note = f"  {mark} {flashback.number}. {gist(flashback, 70)}"
            lines.append(Text(printable(note), style))
    return Group(*lines)

"""The board in a terminal."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from lunchtable.engine import Names, Seat

from . import wording
from .rules.field import diagram, line_name
from .rules.view import View
from .wording.captions import pending


def board(view: View, seat: Seat | None, names: Names) -> RenderableType:
    position, goals = view.position, view.options.first_to
    field = Text(diagram(position.ball), style="green", no_wrap=True, overflow="crop")
    field.highlight_regex("x", "bold reverse yellow")
    parts: list[RenderableType] = [field, Text(f"The ball is on {line_name(position.ball)}.")]
    if position.rolls:
        grid = Table.grid(padding=(0, 2))
        for die in pending(position.rolls):
            grid.add_row(Text(die.name, "dim"), Text(die.face, "bold"), die.meaning, die.effect)
        parts += [Text(), grid]
    title = wording.score(position) + (f" (first to {goals})" if goals else "")
    return Panel(Group(*parts), title=Text(title, "bold"), expand=False)

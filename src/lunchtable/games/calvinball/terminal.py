"""The board in a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from lunchtable.engine import Names, Seat

from .rules.field import diagram, line_name
from .rules.view import View
from .wording.captions import pending


def board(view: View, seat: Seat | None, names: Names) -> RenderableType:
    position = view.position
    field = Text(diagram(position.ball), style="green", no_wrap=True, overflow="crop")
    field.highlight_regex("x", "bold reverse yellow")
    where = Text(f"The ball is on {line_name(position.ball)}. A Q is one step; either end scores.")
    dice = Table.grid(padding=(0, 2))
    for die in pending(position.rolls) if position.rolls else ():
        dice.add_row(Text(die.name, "dim"), Text(die.face, "bold"), die.meaning, die.effect)
    return Group(field, where, dice)

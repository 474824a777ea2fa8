"""The Nerds Unite! board in a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from lunchtable.engine import Names, Seat
from lunchtable.kit.english import counted
from lunchtable.kit.text import printable

from . import wording
from .rules.cards import Face, Kind
from .rules.view import Fight, View

COLOURS: dict[Kind, str] = {
    "collectible": "green",
    "phobia": "magenta",
    "inspiration": "cyan",
    "action": "blue",
    "battle action": "yellow",
    "monster": "red",
    "badge": "yellow",
}


def board(view: View, seat: Seat | None, names: Names) -> RenderableType:
    parts: list[RenderableType] = [_places(view, names)]
    if view.battle:
        parts.append(_battle(view, view.battle, names))
    if view.action:
        parts.append(Panel(_cards(view, [view.action]), title="Action", title_align="left"))
    if view.hand and view.winner is None:
        parts.append(Panel(_cards(view, view.hand), title="Your hand", title_align="left"))
    if view.phase == "asking-red":
        parts.append(Text(wording.question(view, names), "bold"))
    return Group(*parts)


def _places(view: View, names: Names) -> Table:
    table = Table("Nerd", "Points", "From", "Phobias", "Hand", box=box.SIMPLE_HEAD)
    table.caption = wording.calendar(view)
    for seat, place in enumerate(view.players):
        marker = "▶ " if seat == view.turn and view.winner is None else "  "
        owed = wording.turns_owed(place)
        table.add_row(
            Text.assemble(marker, (printable(names[seat]), "bold"), owed and f" ({owed})"),
            str(place.score.total),
            Text(printable(", ".join(what for what, _ in wording.breakdown(place)))),
            Text(str(len(place.phobias) or ""), COLOURS["phobia"]),
            str(place.cards),
        )
    return table


def _battle(view: View, fight: Fight, names: Names) -> Panel:
    monster, fighter = fight.monster, printable(names[fight.fighter])
    lines: list[RenderableType] = [
        _cards(view, [monster]),
        ProgressBar(monster.hp, fight.hp, width=30, complete_style="red", finished_style="red"),
        Text(f" {fight.hp} of {monster.hp} HP"),
    ]
    if view.phase != "retreating":
        dice = counted(view.players[fight.fighter].dice, "die", "dice")
        odds = view.odds(fight.fighter, fight.hp)
        chances = f"{odds.win:.0%} to win, {odds.critical_fail:.0%} to roll a 1"
        lines.append(Text(f"{fighter} has {dice}: {chances}."))
    lines += [
        Text(printable(f"{names[s]} set aside {card.name}"), "dim") for s, card in fight.aside
    ]
    return Panel(Group(*lines), title="Battle", title_align="left", border_style="red")


def _cards(view: View, cards: Iterable[Face]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for card in cards:
        kind = f"{card.monster or card.kind} {wording.figure(card)}".strip()
        words = Text.assemble((printable(card.name), "bold"), "  ")
        words.append(wording.rule(card, pooled=view.rules.pooled))
        if card.text:
            words.append(f"\n{printable(card.text)}", "italic dim")
        grid.add_row(Text(kind, COLOURS[card.kind]), words)
    return grid

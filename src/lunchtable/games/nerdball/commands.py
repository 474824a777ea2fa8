"""`lunchtable odds nerdball`."""

from typing import Annotated

import typer

from lunchtable.kit.console import HouseRules, JsonFlag, house_rules, print_json
from lunchtable.kit.english import counted


def odds(
    players: Annotated[int, typer.Option(help="From 1 to 8.")] = 1,
    option: HouseRules = None,
    as_json: JsonFlag = False,
) -> None:
    """Each side's exact chance at Nerdball, with the largest nerd die and no rerolls."""
    from .odds import game_odds
    from .rules import options
    from .spec import SPEC

    SPEC.check_players(players)
    rules = SPEC.read_options(house_rules(option))
    assert isinstance(rules, options.HouseRules)
    chances = game_odds(players, rules.dice)
    if as_json:
        print_json(chances._asdict())
        return
    table = counted(players, "player")
    typer.echo(f"Nerdball for {table}, dice={rules.dice}, largest nerd die, no rerolls")
    for label, chance in zip(("Nerds win", "Bullies win", "Draw"), chances, strict=True):
        typer.echo(f"  {label:<12}{chance:>8.2%}")

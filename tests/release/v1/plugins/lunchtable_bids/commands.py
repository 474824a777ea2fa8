import typer

from lunchtable.engine import BadInput
from lunchtable.kit.console import (
    HouseRules,
    JsonFlag,
    house_rules,
    print_json,
    read_file,
    write_file,
)
from lunchtable_bids import SPEC


def total(file: str, option: HouseRules = None, as_json: JsonFlag = False) -> None:
    """Add up a file of bids."""
    bids = read_file(file, 1_000_000).split()
    if not bids:
        raise BadInput("There are no bids.")
    prize = SPEC.read_options(house_rules(option)).prize
    if as_json:
        print_json({"total": sum(map(int, bids)), "prize": prize})
    else:
        write_file("-", b"Use --json.")
        raise typer.Exit(1)

"""The house rules."""

from typing import Annotated, Literal

from lunchtable.engine import Choice, Options

from .dice import DICE_RULES, DiceRule


class HouseRules(Options, frozen=True):
    dice: Annotated[
        DiceRule,
        Choice(
            label="A bully die that hits",
            help="As written, every hit uses up a bully die, so the nerds nearly always win.",
            choices=DICE_RULES,
            labels=(
                "As written: it is used up",
                "Fair fight: an odd roll sends it back to the box",
                "Relentless: it always goes back in the box",
            ),
        ),
    ] = "as-written"
    target: Annotated[
        Literal["left", "next-nerd-in"],
        Choice(
            label="Whom a bully throws at",
            help="Once your nerd is out, you play another player's bully.",
            choices=("left", "next-nerd-in"),
            labels=("The player to their left", "The next player whose nerd is still in"),
        ),
    ] = "left"

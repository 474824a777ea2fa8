"""All the ways in which a post may legally deal with the rolls before it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from .. import wording
from ..rules.dice import BAG_FLAG, COROLLARY, POEM
from ..rules.field import line_name
from ..rules.moves import posts_for
from ..rules.options import HouseRules
from ..rules.play import Play
from ..rules.state import Position

_CHOICES = {
    (POEM, True): "with the poem",
    (POEM, False): "with no poem",
    (COROLLARY, True): "with the corollary",
    (COROLLARY, False): "with no corollary",
}


class Way(Struct, frozen=True):
    dock: int
    play: Play
    after: Position

    @property
    def score(self) -> tuple[int, int]:
        return self.after.calvin, self.after.hobbes


def ways_from(positions: Iterable[Position], rules: HouseRules, month: int) -> list[Way]:
    """A Bag Flag's open choices are left at their defaults: they are too many to be a check."""
    ways = []
    for position in positions:
        assert position.rolls
        posts = posts_for(position.rolls.action, position.rolls.rule, bool(position.previous))
        for dock in range(most_docked(position, rules) + 1):
            docked = position.docked(dock)
            for post in posts:
                play = post.resolve(docked, rules, month)
                ways.append(Way(dock, play, docked.after(play)))
    return ways


def most_docked(position: Position, rules: HouseRules) -> int:
    if position.dockable and position.previous:
        return min(rules.max_penalty, position.previous.distance)
    return 0


def describe(ways: Sequence[Way]) -> str:
    """Where the ball may end up, in words."""
    if ways[0].play.rolls.rule == BAG_FLAG:
        return "anything, since a Bag Flag is taken on trust"
    endings = {_ending(way): None for way in ways if not way.dock}
    said = ", or ".join(endings)
    if most := max(way.dock for way in ways):
        said += f" (before any penalty for the last corollary, of up to {wording.qs(most)})"
    return said


def _ending(way: Way) -> str:
    run = way.play.run
    where = f"a goal for {run.carrier}" if run.goal else line_name(run.end)
    return f"{where} {_CHOICES.get((way.play.rule, way.play.recited), '')}".strip()

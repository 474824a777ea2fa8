"""How long a user waits for each thing that they do, with a small input and a large one."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random

from benchmarks.figures import Row, medians
from benchmarks.waits import commands, table, tools
from benchmarks.waits.inputs import LARGE, SMALL, Size, Timing

GROUPS: dict[str, Callable[[Size, Random], Iterator[Timing]]] = {
    each.__name__: each
    for each in (
        table.lobby,
        table.play,
        table.touches,
        table.replay,
        tools.deck,
        tools.audit,
        commands.commands,
    )
}


def waits(rounds: int, groups: Iterable[str] = GROUPS) -> Iterator[Row]:
    """Worst first. Each round has inputs of its own."""

    def trial(size: Size, rng: Random) -> dict[str, float]:
        """Of what is timed more than once, such as in each game, the slowest counts."""
        timings = [timing for group in groups for timing in GROUPS[group](size, rng)]
        return dict(sorted(timings))

    sizes = {"small": partial(trial, SMALL, Random(1)), "large": partial(trial, LARGE, Random(2))}
    small, large = medians(rounds, sizes).values()
    for name in sorted(small, key=lambda name: -max(small[name], large[name])):
        yield Row(f"ms for {name}", large[name], small[name], "with a small input")

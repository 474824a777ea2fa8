"""Which kinds of month a thread was played in, going by its Secret Bases."""

from collections.abc import Collection, Sequence

from ..rules.play import MONTH_KINDS, favoured_in

KIND_NAMES = dict(zip(MONTH_KINDS, ("R", "Y", "neither"), strict=True))

# A thread can outlast a month. But one odd post is more likely a slip, so it takes two to show it.
_COST_OF_CHANGE = 1.5


def kind_of(month: int) -> int:
    """The one of `MONTH_KINDS` that plays as this month does."""
    return next(kind for kind in MONTH_KINDS if favoured_in(kind) == favoured_in(month))


def in_words(kinds: Collection[int]) -> str:
    """
    >>> in_words([10, 3])
    'a month that ends in R, or in neither R nor Y'
    """
    names = [KIND_NAMES[kind].replace("neither", "neither R nor Y") for kind in kinds]
    return f"a month that ends in {', or in '.join(names)}"


def likeliest(fits: Sequence[Collection[int]]) -> list[int]:
    """A kind of month for each post, given those that it fits, with fewest slips and changes."""
    costs = dict.fromkeys(MONTH_KINDS, 0.0)
    trail: list[dict[int, int]] = []
    for fit in fits:
        best = min(costs, key=costs.__getitem__)
        changing = costs[best] + _COST_OF_CHANGE
        trail.append({kind: kind if costs[kind] <= changing else best for kind in costs})
        costs = {kind: min(costs[kind], changing) + (kind not in fit) for kind in costs}
    kinds = []
    # Between equals, trust the earlier posts: the later one is the one that disagrees.
    first_fit = next((fit for fit in fits if 0 < len(fit) < len(MONTH_KINDS)), MONTH_KINDS)
    kind = min(costs, key=lambda kind: (costs[kind], kind not in first_fit))
    for came_from in reversed(trail):
        kinds.append(kind)
        kind = came_from[kind]
    return kinds[::-1]

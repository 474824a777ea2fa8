"""The three kinds of month that the Secret Base tells apart."""

from collections.abc import Iterable

from ..rules.play import MONTH_KINDS, favoured_in

KIND_NAMES = dict(zip(MONTH_KINDS, ("R", "Y", "neither"), strict=True))


def kind_of(month: int) -> int:
    """The one of `MONTH_KINDS` that plays as this month does."""
    return next(kind for kind in MONTH_KINDS if favoured_in(kind) == favoured_in(month))


def kinds_among(months: Iterable[int | None]) -> list[int]:
    """None stands for any month."""
    found = {month and kind_of(month) for month in months}
    return [kind for kind in MONTH_KINDS if kind in found or None in found]


def in_words(kinds: Iterable[int]) -> str:
    """
    >>> in_words([10, 3])
    'a month that ends in R, or in neither R nor Y'
    """
    names = [KIND_NAMES[kind].replace("neither", "neither R nor Y") for kind in kinds]
    return f"a month that ends in {', or in '.join(names)}"

"""The field: its two ends, the names of its lines, and the three-row diagram."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from lunchtable.engine import BadInput

OOGY_GOAL = 0
CENTRE = 30
BOOGY_GOAL = 60

End = Literal["Oogy", "Boogy"]
Side = Literal["Calvin", "Hobbes"]
Ball = Annotated[int, Meta(gt=OOGY_GOAL, lt=BOOGY_GOAL)]
"""Where the ball can rest, in Qs from the Oogy goal."""

OTHER_END: dict[End, End] = {"Oogy": "Boogy", "Boogy": "Oogy"}
OTHER_SIDE: dict[Side, Side] = {"Calvin": "Hobbes", "Hobbes": "Calvin"}
ONE_Q_LINE: dict[End, int] = {"Oogy": OOGY_GOAL + 1, "Boogy": BOOGY_GOAL - 1}

_SIDELINE = "++++++O---------|---------|---------%---------|---------|---------O"
_LINE_NAME = re.compile(r"(?:the )?(?:(b?oogy)[ -]?)?(\d{1,9})([ -]?q(?:[ -]line)?)?(?: (b?oogy))?")
_CENTRE_NAMES = ("midfield", "centre", "center", "middle")
_PUNCTUATION = str.maketrans("‑–—()", "---  ")


@lru_cache(maxsize=128)
def line_name(ball: int) -> str:
    """A line is named from the nearer end.

    >>> line_name(20), line_name(30), line_name(34)
    ('the Oogy 20-Q line', 'the 30-Q line', 'the Boogy 26-Q line')
    """
    if ball < CENTRE:
        return f"the Oogy {ball}-Q line"
    if ball > CENTRE:
        return f"the Boogy {BOOGY_GOAL - ball}-Q line"
    return f"the {CENTRE}-Q line"


def read_line(name: str) -> int:
    """The line that someone typed. A bare number counts from the Oogy goal.

    >>> read_line("Oogy 20"), read_line("the Boogy 26-Q line"), read_line("34")
    (20, 34, 34)
    """
    shown = repr(name[:60])
    words = " ".join(name.lower().translate(_PUNCTUATION).split()).removesuffix(".")
    if words.removeprefix("the ") in _CENTRE_NAMES:
        return CENTRE
    found = _LINE_NAME.fullmatch(words)
    if not found or (found[1] and found[4]):
        raise BadInput(f"{shown} is not a line of the field. Try Oogy 20, 30 or Boogy 26.")
    end, qs = found[1] or found[4], int(found[2])
    if end and not 0 < qs <= CENTRE:
        raise BadInput(f"{shown} is not on the field: each end has lines 1 to {CENTRE}.")
    if not OOGY_GOAL < qs < BOOGY_GOAL:
        raise BadInput(f"{shown} is not on the field: the ball rests between 1 and 59.")
    if not end and found[3] and qs != CENTRE:
        raise BadInput(f"{shown} does not say which end. Add Oogy or Boogy.")
    return BOOGY_GOAL - qs if end == "boogy" else qs


def diagram(ball: int) -> str:
    """Three rows with one character for each Q, and an x for the ball."""
    grass = "-" * (ball - OOGY_GOAL - 1) + "x" + "-" * (BOOGY_GOAL - ball - 1)
    return f"{_SIDELINE}\nOogy++O{grass}O Boogy\n{_SIDELINE}"

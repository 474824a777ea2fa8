"""Where the x stands in a drawing of the field."""

import re

from ...rules.field import BOOGY_GOAL
from .marks import Claim, Span

_ROW = re.compile(
    r"(?:oogy[\s+]{0,8}+|\+ ?|^\s*+)[o0|]([-–—―|%x×●•⚽ ]{3,130}+)[o0](\s{0,3}+boogy)?"
)
_BALL = re.compile("[x×●•⚽]")
_WIDTH = BOOGY_GOAL - 1
# How many hyphens an en dash and an em dash may stand for, once an editor has been at them.
_DASHES = ((1, 1), (2, 3), (2, 2), (1, 2), (3, 2))
_MOST_MISCOUNTED = 4


def find_diagrams(line: str) -> tuple[list[Claim], str]:
    """The middle rows on this lower-case line, and the line with every row blanked out."""
    found = []

    def blank(row: re.Match[str]) -> str:
        if row[0].startswith("oogy") or row[2] or (len(row[1]) > 20 and _BALL.search(row[1])):
            found.append(_read(row[1].replace(" ", "").replace("―", "—"), row.span()))
        return " " * len(row[0])

    return found, _ROW.sub(blank, line)


def _read(grass: str, span: Span) -> Claim:
    halves = _BALL.split(grass)
    if len(halves) != 2:
        balls = "no ball" if len(halves) == 1 else "more than one ball"
        return Claim("diagram", span=span, faulty=True, doubt=f"shows {balls}")
    counts = [[_length(half, en, em) for half in halves] for en, em in _DASHES]
    miscount = min(abs(left + 1 + right - _WIDTH) for left, right in counts)
    if miscount > _MOST_MISCOUNTED:
        return Claim("diagram", span=span, doubt="has lost its shape, so it cannot be measured")
    places: set[int] = set()
    for left, right in counts:
        if abs(left + 1 + right - _WIDTH) == miscount:
            low, high = sorted([left + 1, _WIDTH - right])
            places.update(range(low, high + 1))
    doubt = "is not 60 Qs long, so it fits more than one line" if len(places) > 1 else ""
    return Claim("diagram", tuple(sorted(places)), span=span, doubt=doubt)


def _length(grass: str, en: int, em: int) -> int:
    return len(grass) + grass.count("–") * (en - 1) + grass.count("—") * (em - 1)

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
    if (balls := len(_BALL.findall(grass))) != 1:
        doubt = "shows more than one ball" if balls else "shows no ball"
        return Claim("diagram", span=span, faulty=True, doubt=doubt)
    drawings = [grass.replace("–", "-" * en).replace("—", "-" * em) for en, em in _DASHES]
    counts = [[len(half) for half in _BALL.split(drawing)] for drawing in drawings]
    miscount = min(abs(left + 1 + right - _WIDTH) for left, right in counts)
    if miscount > _MOST_MISCOUNTED:
        return Claim("diagram", span=span, doubt="has lost its shape, so it cannot be measured")
    fits = [sorted([a + 1, _WIDTH - b]) for a, b in counts if abs(a + 1 + b - _WIDTH) == miscount]
    places = {place for low, high in fits for place in range(low, high + 1)}
    doubt = "is not 60 Qs long, so it fits more than one line" if len(places) > 1 else ""
    return Claim("diagram", tuple(sorted(places)), span=span, doubt=doubt)

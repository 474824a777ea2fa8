"""Every mark in a text, in order."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import structs

from lunchtable.engine import BadInput

from .diagrams import find_diagrams
from .headers import read_furniture
from .marks import Ball, Claim, Diagram, Die, Header, Mark, Weight
from .rollers import FILLER, LABEL, find_rolls, has_backward_key, has_more_results, spaced_out
from .statements import SIDE, find_balls, find_scores
from .tidy import SHIELD, hides_text, tidy_lines

_HEADING = rf"(?:(?:current |new )?(?:score|ball(?: position)?|position)|{LABEL}(?: roll| flip)?)"
_ONE_SIDE = rf"[\W\d]{{0,6}}+(?:score)?\W{{0,6}}+{SIDE}\W{{0,4}}+\d{{1,9}}+\W{{0,3}}+"
_RESULT = rf"(?:d\d++ (?=result))?(?:\W|{FILLER}\b|\d++(?![:/.d]\d)|heads|tails)++$"
# A line that is left open, and the kind of line that finishes it.
_CARRIED_OVER = [
    (re.compile(opener), re.compile(closer))
    for opener, closer in [
        (
            rf"[\W\d]{{0,6}}+{_HEADING}(?:\W{{1,6}}+{FILLER}\b){{0,3}}+\W{{0,6}}+$",
            rf"(?![\W\d]{{0,6}}+{_HEADING}\b|\+|oogy ?\+)",
        ),
        (rf"{_ONE_SIDE}$", rf"{_ONE_SIDE}$"),
        (r".*(?:d\d++|coin|flip)\W*+$", _RESULT),
        (rf".*d\d++\W{{1,3}}+(?:{LABEL}|(?<=\+)0)\W*+$", r"[\W\d]++$"),
        *[
            (rf"(?!.*{LABEL}).*{roll}", rf"(?:reason\W*+)?{label}(?: roll| flip)?(?: \(\d++\))?$")
            for roll, label in [
                (r"d6\b.*\d", "action"),
                (r"d4\b.*\d", "rules?"),
                (r"d20\b.*\d", "distance"),
                (r"(?:d2\b.*\d|(?:coin|flip).*(?:heads|tails))", r"(?:dir|pos)\w++"),
            ]
        ],
        (r".*d\d", r"\W*+(?:total|result|=)\W*+\d++\W*+$"),
    ]
]
_MAY_BE_OPEN = re.compile(rf"d\d|coin|flip|{_HEADING}|{SIDE}")
_LONGEST_OPEN_LINE = 100
_MOST_DICE_IN_A_ROW = 5000
_MAY_ROLL = re.compile(rf"d\d|head|tail|\b[ht]$|sided|faced|coin|flip|{LABEL}")
_MAY_SCORE = re.compile(rf"score|{SIDE}")
_MAY_PLACE = re.compile(r"ball|oog|pos|location|field|line|spot|\d[- ]?[qy]")
_HAS_CONTENT = re.compile(r"[^\W_]|^[-–—_]++$|^>>>")
_WORD = re.compile(r"[^\W\d_]{2}")


def scan(text: str) -> Iterator[Mark]:
    """Raises `BadInput` as soon as the text proves to be a list of rolls, and no thread."""
    read_line = lru_cache(maxsize=4096)(_read_line)  # most of a thread's lines come many times
    prose, name, in_a_row = 0, "", 0
    for number, line in _joined(tidy_lines(text)):
        if len(line) > _MOST_DICE_IN_A_ROW and _is_all_dice(line.lower()):
            raise _no_thread(number)
        marks, is_prose = read_line(line)
        for mark in marks:
            if isinstance(mark, Die):
                if (in_a_row := in_a_row + 1) > _MOST_DICE_IN_A_ROW:
                    raise _no_thread(number)
            elif isinstance(mark, Ball | Diagram):
                in_a_row = 0
            elif isinstance(mark, Header) and mark.chat and not mark.author:
                # Discord's name, tag and time may each be copied on a line of their own.
                mark = Header(name, chat=True, bot=name.lower() in ("app", "bot"))
            yield structs.replace(mark, line=number, prose=prose)
        prose += is_prose
        name = line[:40]


def only_prose(text: str) -> str:
    """What someone wrote, without their bookkeeping."""
    lines = tidy_lines(text.replace(f"> {SHIELD}", ""))
    return "\n".join([line for _, line in _joined(lines) if _read_line(line)[1]])


def could_mislead(text: str) -> bool:
    """Whether anything in a player's own words could be taken for part of a post."""
    return hides_text(text) or any(
        not isinstance(mark, Claim) or mark.weight == Weight.STATED for mark in scan(text)
    )


def _is_all_dice(line: str) -> bool:
    """Told from the first few thousand, since reading the whole of a huge line is slow."""
    start = line[: 40 * _MOST_DICE_IN_A_ROW]
    return not _MAY_PLACE.search(start) and has_more_results(spaced_out(start), _MOST_DICE_IN_A_ROW)


def _no_thread(line: int) -> BadInput:
    return BadInput(
        f"This is not a Calvinball thread: by line {line:,} there have been over "
        f"{_MOST_DICE_IN_A_ROW:,} rolls in a row, with no word of the ball. Paste only the posts."
    )


def _joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A label, a die or half a score is joined to the line that finishes it."""
    first, held = 0, ""
    for number, line in lines:
        if not _HAS_CONTENT.search(line):
            continue
        if _finishes(held, line):
            held = f"{held} {line}"
            continue
        if held:
            yield first, held
        first, held = number, line
    if held:
        yield first, held


@lru_cache(maxsize=1024)
def _closers(line: str) -> list[re.Pattern[str]]:
    line = line.lower()
    if not _MAY_BE_OPEN.search(line):
        return []
    return [closer for opener, closer in _CARRIED_OVER if opener.match(line)]


def _finishes(held: str, line: str) -> bool:
    if len(held) > _LONGEST_OPEN_LINE or not (closers := _closers(held)):
        return False
    lower = line.lower()
    return any(closer.match(lower) for closer in closers) and not read_furniture(line)[0]


def _read_line(line: str) -> tuple[list[Mark], bool]:
    """The marks on a line, and whether it is prose."""
    furniture, rest = read_furniture(line)
    found: list[tuple[int, Mark]] = []
    is_quoted = isinstance(furniture, Header) and rest.startswith(">")
    rest = "" if is_quoted else rest.lower()
    backward = has_backward_key(rest)
    if may_roll := _MAY_ROLL.search(rest):
        rest = spaced_out(rest)
    diagrams, rest = find_diagrams(rest)
    found += diagrams
    if may_roll:
        found += find_rolls(rest, backward)
    if _MAY_SCORE.search(rest):
        found += find_scores(rest)
    if _MAY_PLACE.search(rest):
        found += find_balls(rest)
    marks = [mark for _, mark in sorted(found, key=itemgetter(0))]
    bookkeeping = any(isinstance(m, Claim | Die) and m.weight > Weight.MENTION for m in marks)
    return [furniture, *marks] if furniture else marks, not bookkeeping and bool(_WORD.search(rest))

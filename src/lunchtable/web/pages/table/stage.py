"""The stage on a page: which beats fit a phone's first screen, and how long each is held there."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from lunchtable.engine import Seat
from lunchtable.kit.memo import Memo
from lunchtable.tables import stage
from lunchtable.tables.reactions import EMOJI, Tally
from lunchtable.tables.stage import Told
from lunchtable.web.pages.table.frame import Frame

# In pixels, at 360 wide. These follow stage.css, and a browser test checks the outcome.
ROOM = 500
_LINE, _LINE_OF_WORDS, _AROUND, _BYLINE, _BANNER, _TALLEST_WORDS = 20, 23, 13, 36, 34, 260
_LETTERS, _LETTERS_OF_WORDS = 34, 30
MOST_SHOWN = 7

_LETTERS_A_SECOND = 30
_LONGEST_READ = 7.0

_DRAWN: Memo[str] = Memo(512)


class Staged(NamedTuple):
    told: Told
    in_full: bool
    to_me: bool
    mine: bool
    reactions: tuple[tuple[str, int], ...]
    my_reaction: str
    can_reword: bool


def arrange(
    told: Sequence[Told], seats: Sequence[Seat], tally: Tally, me: str, wrote: int
) -> list[Staged]:
    """What is essential comes first, and then the latest, for as long as there is room. Notes and
    news of the table stand above the moves."""
    essential = stage.essential(told, seats)
    room, in_full = ROOM, {}
    for each in essential:
        needed = each.written and each is essential[0]
        in_full[each.id] = needed
        room -= _height(each, needed)
    for each in [t for t in told if t.kind == "move"][-1:]:
        more = _height(each, True) - _height(each, in_full[each.id])
        # It comes last, so it can run off the screen without pushing anything else off.
        if more <= room or not _concerns(each, seats):
            in_full[each.id], room = True, room - more
    for each in reversed(told):
        if each.id not in in_full and (each.kind != "notice" or each.beat.words):
            if len(in_full) >= MOST_SHOWN or _height(each, False) > room:
                break
            in_full[each.id], room = False, room - _height(each, False)
    shown = sorted([t for t in told if t.id in in_full], key=lambda t: t.kind == "move")
    return [_staged(each, in_full[each.id], seats, tally, me, wrote) for each in shown]


def reading_seconds(told: Sequence[Told], seats: Sequence[Seat]) -> float:
    letters = 0
    for each in told:
        if each.kind == "move":
            own = each.seat in seats and each.by == "player"
            letters += len(each.beat.outcome) + len(each.beat.aside)
            letters += 0 if own else sum(map(len, each.beat.words.values()))
    return round(min(letters / _LETTERS_A_SECOND, _LONGEST_READ), 1)


def draw_stage(frame: Frame, beats: list[Staged], earlier: int, can_react: bool) -> str:
    if not beats:
        return ""
    items = []
    for each in beats:
        draw = partial(frame.site, "beat", can_react=can_react, emoji=EMOJI, **each._asdict())
        key = (frame.here, frame.seen, can_react, repr(each.told), *each[1:])
        items.append(_DRAWN.get(key, draw))
    more = f'<a class="earlier" href="{frame.here}/log">{earlier} more in the log</a>'
    return f'<ol class="beats">{"".join(items)}</ol>{more if earlier else ""}'


def _staged(
    told: Told, in_full: bool, seats: Sequence[Seat], tally: Tally, me: str, wrote: int
) -> Staged:
    reacted = tally.get(told.seq, {})
    counts = tuple(Counter(reacted.values()).items()) if reacted else ()
    mine = told.seat in seats
    return Staged(
        told, in_full, _concerns(told, seats), mine, counts, reacted.get(me, ""), told.seq == wrote
    )


def _concerns(told: Told, seats: Sequence[Seat]) -> bool:
    return any(seat in seats for seat in told.beat.concerns)


def _height(told: Told, in_full: bool) -> int:
    beat = told.beat
    # Tags and a moment's name share the outcome's line.
    lines = ceil((len(beat.outcome) + len(beat.moment) + 10) / _LETTERS)
    height = _AROUND + _LINE * (min(lines, 3) if told.kind == "note" else lines)
    if not in_full:
        return height + _LINE * bool(beat.words)
    height += _BANNER * bool(beat.moment) + _LINE * ceil(len(beat.aside) / _LETTERS)
    if beat.words:
        rows = [row for text in beat.words.values() for row in text.split("\n")]
        wrapped = sum(ceil((len(row) + 1) / _LETTERS_OF_WORDS) for row in rows)
        height += _BYLINE + min(_LINE_OF_WORDS * wrapped + 14 * len(beat.words), _TALLEST_WORDS)
    return height

"""The stage on a page: which beats fit a phone's first screen, and how long each is held there."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from markupsafe import Markup
from msgspec import Struct, structs

from lunchtable.engine import Seat
from lunchtable.kit.memo import Memo
from lunchtable.tables import stage
from lunchtable.tables.reactions import EMOJI, Tally
from lunchtable.tables.stage import Told
from lunchtable.web.pages.table.frame import Frame
from lunchtable.web.pages.widgets import badge

# In pixels, at 360 wide. These follow stage.css, and a browser test checks the outcome.
ROOM = 500
_LINE, _LINE_OF_WORDS, _AROUND, _REACTIONS, _BANNER, _TALLEST_WORDS = 20, 23, 13, 33, 34, 380
_LETTERS, _LETTERS_OF_WORDS = 34, 30
_START_OF_THE_LATEST = 130
MOST_SHOWN = 7
_TEASER_LETTERS = 60
_LONG_LETTERS = 300

_LETTERS_A_SECOND = 30
_LONGEST_READ = 7.0

_DRAWN: Memo[str] = Memo(256)


class Staged(Struct, frozen=True):
    told: Told
    classes: str
    reactions: tuple[str, ...]
    """Each that it has had."""
    my_reaction: str
    can_reword: bool


def arrange(
    told: Sequence[Told], seats: Sequence[Seat], tally: Tally, me: str, wrote: int
) -> list[Staged]:
    """Notes and news of the table stand above the moves."""
    in_full = _fitting(told, seats)
    shown = sorted([t for t in told if t.id in in_full], key=lambda t: t.kind == "move")
    return [_staged(each, in_full[each.id], seats, tally, me, wrote) for each in shown]


def _fitting(told: Sequence[Told], seats: Sequence[Seat]) -> dict[str, bool]:
    """By id, whether each is in full: what is essential, then the latest while there is room."""
    room, in_full = ROOM, {}
    for rank, each in enumerate(stage.essential(told, seats)):
        their_words = rank == 0 and each.written and each.seat not in seats
        height = _height(each, their_words)
        if their_words or height <= room or each.concerns(seats):
            in_full[each.id], room = their_words, room - height

    latest = next((t for t in reversed(told) if t.kind == "move"), None)
    if latest and not in_full.get(latest.id):
        # It comes last, so the end of its words can run off the screen.
        more = _height(latest, True) - _height(latest, False)
        in_full[latest.id], room = True, room - min(more, _START_OF_THE_LATEST)

    for each in reversed(told):
        if each.id not in in_full and (each.kind != "notice" or each.beat.words):
            if len(in_full) >= MOST_SHOWN or (height := _height(each, False)) > room:
                break
            in_full[each.id], room = False, room - height
    return in_full


def reading_seconds(told: Sequence[Told], seats: Sequence[Seat]) -> float:
    letters = 0
    for each in told:
        if each.kind == "move":
            own = each.seat in seats and each.by == "player"
            letters += len(each.beat.outcome) + len(each.beat.aside)
            letters += 0 if own else sum(map(len, each.beat.words.values()))
    return round(min(letters / _LETTERS_A_SECOND, _LONGEST_READ), 1)


def draw_stage(frame: Frame, beats: list[Staged], earlier: int) -> list[str]:
    html, here = ['<ol class="beats">'], frame.here
    for told, classes, reactions, my_reaction, can_reword in map(structs.astuple, beats):
        key = (here, frame.seen, told.id, told.edition, reactions, my_reaction)
        html.append(f'<li id="beat-{told.id}" class="{classes}">')
        html.append(_DRAWN.get(key, _draw_beat, frame, told, reactions, my_reaction))
        if can_reword:
            link = "Reword" if told.by == "player" or told.edited else "Put this in your own words"
            html.append(f'<a class="reword" href="{here}/reword?number={told.seq}">{link}</a>')
        html.append("</li>")
    more = f'<a class="earlier" href="{here}/log">{earlier} more in the log</a>' if earlier else ""
    return [*html, "</ol>", more] if beats else []


def _draw_beat(frame: Frame, told: Told, reactions: tuple[str, ...], my_reaction: str) -> str:
    words = told.beat.words
    first = next(iter(words.values()), "")
    return frame.site(
        "beat",
        told=told,
        initial=badge(told.seat or 0, told.name),
        teaser=first[:_TEASER_LETTERS] + "…" * (len(first) > _TEASER_LETTERS),
        several=len(words) > 1,
        long=sum(map(len, words.values())) > _LONG_LETTERS,
        buttons=_buttons(reactions, my_reaction),
    )


@lru_cache(maxsize=256)
def _buttons(reactions: tuple[str, ...], my_reaction: str) -> Markup:
    buttons = []
    for sign, meaning in EMOJI.items():
        count, pressed = reactions.count(sign), str(sign == my_reaction).lower()
        face = f"{sign}<small>{count}</small>" if count else sign
        buttons.append(
            f'<button class="bare{"" if count else " unused"}" name="emoji" value="{sign}" '
            f'aria-label="{meaning}: {count}" aria-pressed="{pressed}">{face}</button>'
        )
    return Markup("".join(buttons))


def _staged(
    told: Told, in_full: bool, seats: Sequence[Seat], tally: Tally, me: str, wrote: int
) -> Staged:
    beat, to_me = told.beat, told.concerns(seats)
    classes = f"beat is-{told.kind}{' in-full' * in_full}{' to-me' * to_me}"
    if told.seat in seats and told.by == "player":
        classes += " mine"
    if beat.mood and (to_me or not beat.concerns):
        classes += f" feels-{beat.mood}"
    reacted = tally.get(told.seq, {})
    return Staged(
        told,
        classes,
        tuple(sorted(reacted.values())),
        reacted.get(me, ""),
        told.seq == wrote and not told.hidden and bool(beat.words or told.by != "player"),
    )


def _height(told: Told, in_full: bool) -> int:
    beat = told.beat
    # Tags and a moment's name share the outcome's line.
    lines = ceil((len(beat.outcome) + len(beat.moment) + 10) / _LETTERS)
    height = _AROUND + _LINE * (min(lines, 3) if told.kind == "note" else lines)
    if not in_full:
        return height + _LINE * (bool(beat.words) + told.stand_in)
    height += _BANNER * bool(beat.moment) + _LINE * ceil(len(beat.aside) / _LETTERS)
    if beat.words:
        rows = [row for text in beat.words.values() for row in text.split("\n")]
        wrapped = sum(ceil((len(row) + 1) / _LETTERS_OF_WORDS) for row in rows)
        height += _REACTIONS + min(_LINE_OF_WORDS * wrapped + 14 * len(beat.words), _TALLEST_WORDS)
    return height

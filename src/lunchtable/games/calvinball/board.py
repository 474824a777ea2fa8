"""What the board's templates may call. In its SVG one unit is one Q, and the Oogy goal is at x = 0.

This is drawn on every move, where f-strings are several times as fast as macros. No text in it
comes from a player.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

from markupsafe import Markup
from msgspec import structs

from .rules.dice import Rolls
from .rules.field import BOOGY_GOAL, CENTRE, OOGY_GOAL, line_name
from .rules.moves import Post
from .rules.play import Play, Run
from .wording import captions, qs, steps

__all__ = [
    "captions",
    "dice_items",
    "drawn_to",
    "effects_key",
    "is_post",
    "line_name",
    "resting_ball",
    "running_ball",
    "steps",
]

_END_ZONE_QS = 3
_CAPTION_MARGIN = 13
_LANE = 9
_BALL = (
    '<g class="cb-ball"><circle r="2.1"/><path d="M-2-.8q2 .9 4 0v1.1q-2 1-4 0z"/>'
    '<path class="cb-eyes" d="M-.7.2h0M.7.2h0"/></g>'
)
_DICE = {
    "action": (6, "blue"),
    "rule": (4, "red"),
    "distance": (20, "green"),
    "direction": (2, "yellow"),
    "possession": (2, "yellow"),
}

Draw = Callable[[int, int, str], str]


def dice_items(rolls: Rolls, draw: Draw) -> Iterator[Markup]:
    """The five pending dice as list items. `draw` is the page's `die` widget."""
    return map(partial(_item, draw), rolls.__struct_fields__, structs.astuple(rolls))


@cache
def _item(draw: Draw, field: str, face: int) -> Markup:
    (sides, tone), (name, _, meaning, _) = _DICE[field], captions.die(field.capitalize(), face)
    return Markup(
        f'<li class="tumble">{draw(sides, face, tone)}<small>{name}</small> {meaning}</li>'
    )


@cache
def effects_key(action: int, rule: int, month: int) -> Markup:
    effects = captions.effects(action, rule, month).items()
    return Markup(" ").join(Markup("<span><b>{}:</b> {}.</span>").format(*each) for each in effects)


def is_post(move: object) -> bool:
    return isinstance(move, Post)


def drawn_to(run: Run) -> int:
    """A long run stops in the end zone, so that it stays in the picture."""
    return min(max(run.end, OOGY_GOAL - _END_ZONE_QS), BOOGY_GOAL + _END_ZONE_QS)


def resting_ball(ball: int) -> Markup:
    return Markup(_at(ball, _BALL))


def running_ball(play: Play) -> Markup:
    run, end = play.run, drawn_to(play.run)
    jump = run.start - play.ball
    arc = f'<path class="cb-arc" d="M{play.ball} {_LANE}q{jump / 2} -14 {jump} 0"/>' if jump else ""
    trail = f'<path class="cb-trail" pathLength="1" d="M{run.start} {_LANE}H{end}"/>'
    ball = _at(play.ball, _slide("jump", jump, _slide("run", end - run.start, _BALL)))
    if run.goal:
        ball = f'<g class="cb-scored">{ball}</g><g class="cb-new">{_at(CENTRE, _BALL)}</g>'
        caption = f'<text class="cb-caption cb-cheer" x="30" y="6">{run.carrier} scores!</text>'
    else:
        x = min(max(end, OOGY_GOAL + _CAPTION_MARGIN), BOOGY_GOAL - _CAPTION_MARGIN)
        caption = (
            f'<text class="cb-caption" x="{x}" y="5.6">{run.carrier}, {qs(run.distance)}</text>'
        )
    classes = f"cb-{run.carrier.lower()}{' cb-whacked' if jump else ''}"
    return Markup(f'<g class="{classes}">{arc}{trail}{ball}{caption}</g>')


def _at(ball: int, inside: str) -> str:
    return f'<g transform="translate({ball} {_LANE})">{inside}</g>'


def _slide(stage: str, by: int, inside: str) -> str:
    """The stylesheet slides one group by one unit, which the scaling stretches to the whole way."""
    if not by:
        return inside
    return (
        f'<g transform="translate({by})scale({by} 1)"><g class="cb-{stage}">'
        f'<g transform="scale({1 / by:.6f} 1)">{inside}</g></g></g>'
    )

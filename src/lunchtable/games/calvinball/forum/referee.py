"""The readings of a whole thread that have the fewest mistakes.

A reading says which play each post made, and what the next one went on from: after a slip, that
may be what was posted or what should have been. Readings that meet at one standing have the same
future, so only the cheapest ways to each standing are kept, post by post, as in Viterbi's
algorithm. Their number is bounded, so time grows in line with the thread.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from ..rules.dice import SECRET_BASE
from ..rules.field import CENTRE
from ..rules.play import MONTH_KINDS
from .allowed import OPENING, Rulebook, Standing, Turn, Way
from .months import kind_of
from .reading.cues import read_cues
from .reading.post import Kind, ReadPost
from .reading.thread import Thread

_MISTAKE = 2
_NEW_MONTH = 3
"""A thread can outlast a month. But one odd post is more likely a slip, so it takes two."""
_MOST_STOPS = 40
_MOST_CORRECTED = 4
_RECOUNT = re.compile(r"correct|recount|mistake|should (?:be|have)", re.IGNORECASE)


class Stop(Struct, eq=False):
    """A standing that the next post may go on from, with each of the cheapest steps to it."""

    standing: Standing
    month: int | None
    cost: int
    steps: "list[Step]"
    corrected: Sequence[Standing] = ()
    """Where the game would be, had those readings' plays all been worked out right."""


class Step(NamedTuple):
    source: Stop
    way: Way
    slips: tuple[Kind, ...]

    @property
    def is_recount(self) -> bool:
        """Whether the post goes back to the corrected standing, after others copied a slip."""
        return self.way.start != self.source.standing

    def is_drawn_right(self, post: ReadPost) -> bool:
        """Whether the ball's slip is only in the words, and not in the diagram."""
        return "ball" in self.slips and self.way.after.ball in post.drawn

    def is_one_slip_of_a_goal(self, post: ReadPost) -> bool:
        """A goal that is missed, or imagined, puts both the ball and the score out."""
        before = self.way.start.goals
        if len(self.slips) < 2 or not (before and post.score):
            return False
        gained = post.score[0] - before[0], post.score[1] - before[1]
        return gained == (0, 0) or (post.ball == CENTRE and gained in ((1, 0), (0, 1)))

    def as_corrected(self, corrected: Standing, turn: Turn, book: Rulebook) -> Way:
        """The same choices, made from where the game would be had nobody slipped."""
        way = book.replayed(self.way, self.way.start if self.is_recount else corrected, turn.rolls)
        return way._replace(after=way.after._replace(goals=way.after.goals or self.way.after.goals))


def turns_of(thread: Thread, month: int | None) -> list[Turn]:
    recounts, next_post = set(), 0
    for speech in thread.speeches:
        next_post = next_post if speech.post is None else speech.post
        if _RECOUNT.search(speech.words):
            recounts.add(next_post)
        next_post += speech.post is not None
    turns: list[Turn] = []
    for index, post in enumerate(thread.posts):
        rolls = turns[-1].post.rolls if turns else None
        cues = read_cues(post.words, post.header)
        # Any poem may name a month. Only at a Secret Base is that likely to be this one.
        named = cues.month if rolls and rolls.rule == SECRET_BASE else None
        months = [month] if month else [each for each in {named, cues.dated} if each]
        turns.append(Turn(post, cues, rolls, months, index in recounts))
    return turns


def best_readings(turns: Sequence[Turn], book: Rulebook) -> list[list[Stop]]:
    """For each post, every stop that some reading with the fewest mistakes makes after it."""
    stops = [Stop(Standing(), None, 0, [], [Standing()])]
    for turn in turns:
        stops = _next_stops(stops, turn, book)
    readings = [[stop for stop in stops if stop.cost == stops[0].cost]]
    for _ in turns[1:]:
        readings.append([*{step.source: None for stop in readings[-1] for step in stop.steps}])
    return readings[::-1]


def _next_stops(stops: list[Stop], turn: Turn, book: Rulebook) -> list[Stop]:
    post = turn.post
    found: dict[tuple[Standing, int | None], Stop] = {}

    def reach(standing: Standing, month: int | None, cost: int, step: Step) -> None:
        stop = found.get((standing, month))
        if stop is None or cost < stop.cost:
            found[standing, month] = Stop(standing, month, cost, [step])
        elif cost == stop.cost:
            stop.steps.append(step)

    for stop in stops:
        # Unless a recount is spoken of, it must be beyond doubt, or a slip could pass for one.
        is_sure = stop.cost == stops[0].cost and len({each.stated for each in stop.corrected}) == 1
        may_recount = is_sure or turn.speaks_of_recount
        for month, cost in _months(stop.month, turn):
            for step in _steps(stop, turn, month or MONTH_KINDS[0], book, may_recount):
                for standing, mistakes in _sequels(step, post, book):
                    reach(standing, month, stop.cost + cost + mistakes * _MISTAKE, step)
    least = min(stop.cost for stop in found.values())
    # A reading that is further behind could catch up only by a run of coincidences.
    kept = [stop for stop in found.values() if stop.cost < least + _NEW_MONTH]
    kept.sort(key=lambda stop: (stop.cost, stop.standing.stated != (post.ball, post.score)))
    if len(kept) > _MOST_STOPS and None in (post.ball, post.score):
        # Posts that give no ball or score leave ever more open, so the next is taken on trust.
        unknown = Standing(post.ball, post.score, book.any_slack)
        return [Stop(unknown, kept[0].month, least, kept[0].steps, [unknown])]
    for stop in kept[:_MOST_STOPS]:
        stop.corrected = _corrected(stop, turn, book)
    return kept[:_MOST_STOPS]


def _months(month: int | None, turn: Turn) -> list[tuple[int | None, int]]:
    """Each month that the post may be in, and what it costs to think so."""
    if turn.months or not turn.is_secret_base:
        return [(each, 0) for each in turn.months] or [(month, 0)]
    if month is None:
        return [(kind, 0) for kind in MONTH_KINDS]
    return [(month, 0), *[(kind, _NEW_MONTH) for kind in MONTH_KINDS if kind != kind_of(month)]]


def _steps(stop: Stop, turn: Turn, month: int, book: Rulebook, may_recount: bool) -> list[Step]:
    post, standing = turn.post, stop.standing

    def steps_from(start: Standing) -> list[Step]:
        return [_step(stop, way, post) for way in book.ways(start, turn, month)]

    steps = steps_from(standing)
    if not stop.steps:  # the first post, which may be the opening or may be from anywhere
        opens = (post.ball, post.score) == OPENING.stated
        return [_step(stop, Way(standing, OPENING), post), *([] if opens else steps)]
    if may_recount and all(step.slips for step in steps):
        for start in stop.corrected:
            if start.stated != standing.stated:
                steps += [step for step in steps_from(start) if not step.slips]
    return steps


def _step(source: Stop, way: Way, post: ReadPost) -> Step:
    ball, goals, slack = way.after
    if goals is None:
        way = way._replace(after=Standing(ball, post.score, slack))
    slips: tuple[Kind, ...] = ("ball",) if post.ball and ball and post.ball != ball else ()
    if post.score and goals and post.score != goals:
        slips += ("score",)
    return Step(source, way, slips)


def _sequels(step: Step, post: ReadPost, book: Rulebook) -> Iterator[tuple[Standing, int]]:
    """Each standing that the next post may go on from, and the mistakes that this one then has."""
    way, right = step.way, step.way.after
    posted = Standing(post.ball or right.ball, post.score or right.goals, right.slack)
    # Where the diagram is right, the words are the slip that it was already faulted for.
    mistakes = len(step.slips) - step.is_drawn_right(post)
    whole = mistakes - step.is_one_slip_of_a_goal(post)
    yield posted, whole
    if "ball" in step.slips and post.ball:  # a dock may go by the run as it was posted
        slack = book.slack(way.play, post.ball) if way.play else book.any_slack
        if slack != posted.slack:
            yield posted._replace(slack=slack), whole
    if step.slips:
        yield right, whole
    if len(step.slips) == 2:
        yield posted._replace(goals=right.goals), mistakes
        yield right._replace(goals=posted.goals), mistakes
    for ball in post.drawn:
        if ball != right.ball:
            yield posted._replace(ball=ball), whole


def _corrected(stop: Stop, turn: Turn, book: Rulebook) -> list[Standing]:
    found: dict[Standing, None] = {}
    for step in stop.steps:
        for corrected in step.source.corrected:
            found[step.as_corrected(corrected, turn, book).after] = None
            if len(found) == _MOST_CORRECTED:
                return list(found)
    return list(found)

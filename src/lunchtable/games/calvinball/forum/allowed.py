"""The ways in which a post may legally deal with the rolls before it, given what it says."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from ..rules.dice import BAG_FLAG, COROLLARY, POEM, SECRET_BASE, Rolls
from ..rules.field import BOOGY_GOAL, CENTRE, OOGY_GOAL, OTHER_SIDE, Side
from ..rules.options import HouseRules
from ..rules.play import Play, resolve
from .reading.cues import Cues
from .reading.post import ReadPost

Goals = tuple[int, int]


class Standing(NamedTuple):
    """What a post goes on from. None stands for what the thread does not show."""

    ball: int | None = None
    goals: Goals | None = None
    slack: tuple[int, int] = (0, 0)
    """How far a dock may move the ball: toward Oogy, and toward Boogy."""

    @property
    def stated(self) -> tuple[int | None, Goals | None]:
        """The part that a post states."""
        return self.ball, self.goals


OPENING = Standing(CENTRE, (0, 0))


class Turn(NamedTuple):
    """A post, and what it had to go by."""

    post: ReadPost
    cues: Cues
    rolls: Rolls | None
    months: Sequence[int]
    """The month that the user gives, or that the post's date or words do. Empty if unknown."""
    speaks_of_recount: bool
    """Whether the post does, or a remark since the last one."""

    @property
    def is_secret_base(self) -> bool:
        return self.rolls is not None and self.rolls.rule == SECRET_BASE


class Way(NamedTuple):
    start: Standing
    after: Standing
    scorer: Side | None = None
    play: Play | None = None
    """None if the post is taken at its word."""
    dock: int = 0
    """How far a dock moved the ball before the play, counted toward Boogy."""


class Rulebook(NamedTuple):
    """The arithmetic under one set of house rules."""

    rules: HouseRules

    @property
    def any_slack(self) -> tuple[int, int]:
        """For a run that was not seen."""
        return self.rules.max_penalty, self.rules.max_penalty

    def ways(self, start: Standing, turn: Turn, month: int) -> list[Way]:
        post, cues, rolls = turn.post, turn.cues, turn.rolls
        if rolls is None or start.ball is None:
            return list(self._trusted(start, post))
        ways, backward = [], self.rules.backward
        for dock, given in product(_docks(start, cues), _recitals(rolls.rule, cues)):
            if OOGY_GOAL < start.ball + dock < BOOGY_GOAL:
                play = resolve(start.ball + dock, rolls, month, recited=given, backward=backward)
                ways.append(self.played(start, play, dock))
        if rolls.rule != BAG_FLAG:
            return ways
        # The play as rolled is no check on a Bag Flag, but may show what a typo was meant to be.
        if cues.flag:
            ways = [way for way in ways if way.after.stated == (post.ball, post.score)]
        known = {way.after for way in ways}
        return ways + [way for way in self._trusted(start, post) if way.after not in known]

    def played(self, start: Standing, play: Play, dock: int = 0) -> Way:
        run = play.run
        if run.goal:
            return Way(start, _after_goal(start, run.carrier), run.carrier, play, dock)
        after = Standing(run.end, start.goals, self.slack(play, run.end))
        return Way(start, after, None, play, dock)

    def slack(self, play: Play, ball: int) -> tuple[int, int]:
        """A dock takes the ball back, but never past where the run began."""
        if play.rule == BAG_FLAG:
            return self.any_slack
        if self.rules.penalties != "any-post" and not (play.recited and play.rule == COROLLARY):
            return 0, 0
        most = min(self.rules.max_penalty, abs(ball - play.run.start))
        return (most, 0) if ball > play.run.start else (0, most)

    def redone(self, play: Play, **changes: Any) -> Play:
        """The same play, but for some of the arguments of `resolve`."""
        names = "ball", "rolls", "month", "recited", "flag"
        given = {name: getattr(play, name) for name in names}
        return resolve(**given | changes, backward=self.rules.backward)

    def replayed(self, way: Way, start: Standing, rolls: Rolls | None) -> Way:
        """The same choices from another start. A trusted post moves the ball as far as it did."""
        if start == way.start:
            return way
        if way.play and start.ball:
            dock = min(max(way.dock, -start.slack[0], 1 - start.ball), start.slack[1])
            ball = min(start.ball + dock, BOOGY_GOAL - 1)
            return self.played(start, self.redone(way.play, ball=ball), ball - start.ball)
        ball_after, scorer = way.after.ball, way.scorer
        if rolls and start.ball and way.start.ball and ball_after and not scorer:
            ball_after += start.ball - way.start.ball
            if not OOGY_GOAL < ball_after < BOOGY_GOAL:
                scorer = resolve(CENTRE, rolls, 1).run.carrier  # the same in any month
        if scorer:
            return Way(start, _after_goal(start, scorer), scorer)
        return Way(start, Standing(ball_after, start.goals, way.after.slack))

    def _trusted(self, start: Standing, post: ReadPost) -> Iterator[Way]:
        """Whatever the play was, it scores one goal at most, and a goal restarts the match."""
        goals = [Way(start, _after_goal(start, side), side) for side in OTHER_SIDE if start.goals]
        claimed = [way for way in goals if way.after.goals == post.score]
        yield from goals if post.ball in (CENTRE, None) else claimed
        if not (claimed and post.ball == CENTRE):
            for ball in (post.ball, *post.drawn):
                yield Way(start, Standing(ball, start.goals, self.any_slack))


def _after_goal(start: Standing, scorer: Side) -> Standing:
    if start.goals is None:
        return Standing(CENTRE)
    calvin, hobbes = start.goals
    return Standing(CENTRE, (calvin + 1, hobbes) if scorer == "Calvin" else (calvin, hobbes + 1))


def _docks(start: Standing, cues: Cues) -> Sequence[int]:
    """A dock counts only if the post mentions one, and is then as large as it says."""
    if not cues.dock:
        return (0,)
    to_oogy, to_boogy = start.slack
    if cues.dock_qs is not None:
        to_oogy, to_boogy = min(to_oogy, cues.dock_qs), min(to_boogy, cues.dock_qs)
        if not (to_oogy and to_boogy):
            return (to_boogy - to_oogy,)
    return sorted(range(-to_oogy, to_boogy + 1), key=abs)


def _recitals(rule: int, cues: Cues) -> Sequence[bool]:
    """Whether a poem or corollary may have been given."""
    if rule not in (POEM, COROLLARY):
        return (False,)
    return (True, False) if cues.recited is None else (cues.recited,)

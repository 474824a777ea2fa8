"""Each post against the one before it. After a mistake, play goes on from what was posted."""

import re
from collections.abc import Sequence

from msgspec import Struct, structs

from .. import wording
from ..rules.dice import BAG_FLAG, COROLLARY, SECRET_BASE
from ..rules.field import BOOGY_GOAL, CENTRE, OOGY_GOAL, OTHER_END, End, line_name
from ..rules.options import HouseRules
from ..rules.play import MONTH_KINDS, Run
from ..rules.state import Position
from . import months
from .allowed import Way, describe, ways_from
from .reading.post import Problem, ReadPost

Goals = tuple[int, int]

_MOST_POSITIONS = 8
"""Posts that give no ball or score leave ever more open. Past this, the next is taken on trust."""
_PENALTY = re.compile(r"\bdock|penal[it]", re.IGNORECASE)


class Checked(Struct):
    number: int
    post: ReadPost
    allowed: str = ""
    """What the rolls before it allow; blank if there are none to go by."""
    problems: list[Problem] = []
    explained: list[Way] = []
    """The legal plays that end as it says."""
    fits: list[int] = []
    """The kinds of month in which there is one."""

    @property
    def claimed(self) -> str:
        post = self.post
        score = _score(post.score) if post.score else "No score"
        return f"{score}; {line_name(post.ball) if post.ball else 'no position'}"

    @property
    def rolled(self) -> str:
        rolls = self.post.rolls
        return wording.rolled(rolls) if rolls else ""


class Referee:
    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self.positions: list[Position] = []
        """Each state that the game may be in, since a post need not say which play it made."""
        self.scores: list[Goals] = []

    def check(self, posts: Sequence[ReadPost], kinds: Sequence[Sequence[int]]) -> list[Checked]:
        return [
            self._check(Checked(number, post, problems=[*post.problems]), possible)
            for number, (post, possible) in enumerate(zip(posts, kinds, strict=True), start=1)
        ]

    def _check(self, checked: Checked, possible: Sequence[int]) -> Checked:
        post = checked.post
        if checked.number == 2 and _PENALTY.search(post.text):
            # The run that it docks was made before the part of the thread that was pasted.
            self.positions += [self._dockable(p, end) for p in self.positions for end in OTHER_END]
        ways = self._ways(possible)
        checked.explained = [way for way in ways if _agrees(post, way)]
        checked.allowed = self._describe(ways, possible) if ways else ""
        rule = ways[0].play.rolls.rule if ways else None
        if rule == SECRET_BASE:
            checked.fits = list(dict.fromkeys(way.play.month for way in checked.explained))
        if rule in (None, BAG_FLAG):
            self._check_on_trust(checked)
        elif not checked.explained:
            self._disagree(checked, ways)
        self._go_on(checked, ways)
        return checked

    def _ways(self, possible: Sequence[int]) -> list[Way]:
        if not any(p.rolls and p.rolls.rule == SECRET_BASE for p in self.positions):
            possible = possible[:1]
        return [way for month in possible for way in ways_from(self.positions, self.rules, month)]

    def _describe(self, ways: list[Way], possible: Sequence[int]) -> str:
        if ways[0].play.rolls.rule != SECRET_BASE:
            return describe(ways)
        return "; or ".join(
            f"{describe([way for way in ways if way.play.month == month])} in "
            + months.in_words([months.kind_of(month)])
            for month in possible
        )

    def _check_on_trust(self, checked: Checked) -> None:
        """Whatever the play was, it scores one goal at most, and a goal restarts the match."""
        post = checked.post
        if not (post.score and self.scores) or post.score in self.scores:
            return
        if not self._is_one_goal(post.score):
            checked.problems.append(self._impossible(post.score))
        elif post.ball not in (CENTRE, None):
            message = (
                f"The score goes up to {_score(post.score)}, but the ball is on "
                f"{line_name(post.ball)}. After a goal it goes back to {line_name(CENTRE)}."
            )
            checked.problems.append(Problem("score", message))

    def _disagree(self, checked: Checked, ways: list[Way]) -> None:
        post, problems = checked.post, checked.problems
        allow = f"The dice allow {checked.allowed}.{self._other_month(post, ways)}"
        placed = [way for way in ways if post.ball in (way.after.ball, None)]
        if placed and post.score:
            right = " or ".join(dict.fromkeys(_score(way.score) for way in placed))
            message = f"The score is given as {_score(post.score)}, but should be {right}. {allow}"
            problems.append(Problem("score", message))
            return
        assert post.ball
        message = f"The ball is put on {line_name(post.ball)}. {allow}"
        if any(way.after.ball in post.drawn for way in ways):
            # The words are the slip, so the diagram is not a second one.
            problems[:] = [problem for problem in problems if problem.kind != "diagram"]
            message += " The post's diagram has it right."
        if not post.score or any(way.score == post.score for way in ways):
            problems.append(Problem("ball", message))
        elif post.score in self.scores or (post.ball == CENTRE and self._is_one_goal(post.score)):
            # A goal that is missed, or imagined, is one slip.
            problems.append(Problem("ball", f"{message} That puts the score out too."))
        else:
            message_too = f"The score is given as {_score(post.score)}, but should be "
            right = " or ".join(dict.fromkeys(_score(way.score) for way in ways))
            problems += [Problem("ball", message), Problem("score", f"{message_too}{right}.")]

    def _other_month(self, post: ReadPost, ways: list[Way]) -> str:
        if ways[0].play.rolls.rule != SECRET_BASE:
            return ""
        kinds = {way.play.month: None for way in self._ways(MONTH_KINDS) if _agrees(post, way)}
        return f" It would be right in {months.in_words(kinds)}." if kinds else ""

    def _is_one_goal(self, score: Goals) -> bool:
        calvin, hobbes = score
        return (calvin - 1, hobbes) in self.scores or (calvin, hobbes - 1) in self.scores

    def _impossible(self, score: Goals) -> Problem:
        change = f"from {_score(self.scores[0])} to {_score(score)}"
        return Problem("score", f"The score goes {change}, which no play can do.")

    def _go_on(self, checked: Checked, ways: list[Way]) -> None:
        post = checked.post
        positions = [way.after for way in checked.explained]
        trusted = not ways or ways[0].play.rolls.rule == BAG_FLAG
        if post.ball and post.score and (trusted or not positions):
            posted = Position(post.ball, *post.score)
            positions.append(posted)
            if not trusted:
                # Later posts may follow a diagram that was right, or dock a miscounted corollary.
                positions += [way.after for way in ways if way.after.ball in post.drawn]
                ends = {way.play.run.toward for way in ways if _has_corollary(way)}
                positions += [self._dockable(posted, end) for end in sorted(ends)]
            elif checked.number > 1 and not ways:
                positions += [self._dockable(posted, end) for end in OTHER_END]
        elif trusted:
            positions = []
        if post.score:
            positions = [p for p in positions if (p.calvin, p.hobbes) == post.score]
        self.scores = [post.score] if post.score else [(p.calvin, p.hobbes) for p in positions]
        rolls = post.rolls
        self.positions = [p.with_rolls(rolls) for p in _distinct(positions)] if rolls else []

    def _dockable(self, position: Position, toward: End) -> Position:
        """As if a corollary that was not seen had brought the ball here, from far enough away."""
        back = Run("Calvin", OTHER_END[toward], self.rules.max_penalty, position.ball).end
        start = min(max(back, OOGY_GOAL + 1), BOOGY_GOAL - 1)
        previous = Run("Calvin", toward, abs(position.ball - start), start)
        return structs.replace(position, previous=previous, dockable=True)


def _agrees(post: ReadPost, way: Way) -> bool:
    return post.ball in (way.after.ball, None) and post.score in (way.score, None)


def _has_corollary(way: Way) -> bool:
    return way.play.recited and way.play.rule == COROLLARY


def _distinct(positions: list[Position]) -> list[Position]:
    """One for each ball and score and direction of docking: the one with most room to dock."""
    kept: dict[object, Position] = {}
    for position in sorted(positions, key=lambda p: p.previous.distance if p.previous else 0):
        toward = position.previous.toward if position.dockable and position.previous else None
        kept[position.ball, position.calvin, position.hobbes, toward] = position
    return list(kept.values()) if len(kept) <= _MOST_POSITIONS else []


def _score(goals: Goals) -> str:
    return wording.score(Position(CENTRE, *goals))

"""A slip in words: what was posted, what the dice allow, the arithmetic, and how it came about."""

from collections.abc import Collection, Iterator

from msgspec import Struct, structs

from .. import wording
from ..rules import dice
from ..rules.field import BOOGY_GOAL, CENTRE, OOGY_GOAL, line_name
from ..rules.play import MONTH_KINDS, Play, Run, favoured_in
from ..rules.state import Position
from . import months
from .allowed import Goals, Rulebook, Standing, Turn, Way
from .reading.post import Kind
from .referee import Step

RECITALS = {dice.POEM: "poem", dice.COROLLARY: "corollary"}


class Finding(Struct, frozen=True):
    post: int
    kind: Kind
    message: str
    arithmetic: list[str] = []


def score(goals: Goals) -> str:
    return wording.score(Position(CENTRE, *goals))


def in_words(standing: Standing) -> str:
    """
    >>> in_words(Standing(20, (1, 0)))
    'Calvin 1, Hobbes 0, with the ball on the Oogy 20-Q line'
    """
    ball = f"the ball on {line_name(standing.ball)}" if standing.ball else "no line for the ball"
    return f"{score(standing.goals) if standing.goals else 'No score'}, with {ball}"


class Explainer(Struct, frozen=True):
    book: Rulebook
    known_months: Collection[int]
    """Any other month only stands for its kind, and is not to be named."""

    def findings(self, number: int, turn: Turn, step: Step, is_tied: bool = False) -> list[Finding]:
        post, way = turn.post, step.way
        said: dict[Kind, list[str]] = {}
        if "ball" in step.slips and post.ball and way.after.ball:
            allowed = self.allowed(turn, way, only_this=is_tied) or line_name(way.after.ball)
            said["ball"] = [
                f"The ball is put on {line_name(post.ball)}, but the dice give {allowed}.",
                self.likely_for_ball(turn, way),
                "The post's diagram has it right." if step.is_drawn_right(post) else "",
            ]
        if step.is_one_slip_of_a_goal(post):
            said["ball"].append("That puts the score out too.")
        elif "score" in step.slips and post.score and way.after.goals:
            said["score"] = [
                f"The score is given as {score(post.score)}, but should be "
                f"{score(way.after.goals)}.",
                likely_for_score(post.score, way),
            ]
        sums = self.arithmetic(way)
        return [Finding(number, kind, " ".join(filter(None, said[kind])), sums) for kind in said]

    def allowed(self, turn: Turn, way: Way, only_this: bool = False) -> str:
        """Where the ball may end up from the same start, or nothing if that cannot be said."""
        if not way.play or way.play.rolls.rule == dice.BAG_FLAG:
            return ""
        if only_this:
            return self._ending(way.play)
        ways = self.book.ways(way.start, turn, way.play.month)
        return ", or ".join([self._ending(w.play) for w in ways if w.play and w.dock == way.dock])

    def arithmetic(self, way: Way) -> list[str]:
        if not (way.play and way.start.ball):
            return []
        play, month = way.play, wording.MONTHS[way.play.month - 1]
        start = f"The play starts from {line_name(play.ball)}"
        start += f", after a dock of {wording.qs(abs(way.dock))}." if way.dock else "."
        return [start, *[step.replace(month, self._month(play)) for step in wording.steps(play)]]

    def likely_for_ball(self, turn: Turn, way: Way) -> str:
        """The first common mistake that would put the ball where the post has it."""
        ball = turn.post.ball
        if way.after.ball and ball == BOOGY_GOAL - way.after.ball:
            return "Oogy and Boogy were probably mixed up."
        if way.scorer and turn.post.score == way.after.goals:
            return f"After a goal the ball goes back to {line_name(CENTRE)}."
        if not (play := way.play):
            return ""
        for run, why in self._mistaken_runs(play, way, turn):
            ends = self.book.played(way.start, structs.replace(play, run=run)).after
            if ends.ball == ball and (not run.goal or turn.post.score in (ends.goals, None)):
                return why
        return ""

    def _mistaken_runs(self, play: Play, way: Way, turn: Turn) -> Iterator[tuple[Run, str]]:
        redone, run, rolls = self.book.redone, play.run, play.rolls
        if play.rule != dice.BAG_FLAG:
            yield play.after_action, f"{self._effect(play)} was probably left out."
        if (recital := RECITALS.get(play.rule)) and turn.cues.recited is not None:
            says = f"gives a {recital}" if play.recited else f"declines the {recital}"
            yield redone(play, recited=not play.recited).run, f"The post says that it {says}."
        for kind in MONTH_KINDS if turn.is_secret_base else ():
            yield redone(play, month=kind).run, f"It would be right in {months.in_words([kind])}."
        yield run.turned(), "The run probably went the wrong way."
        plain = redone(play, rolls=structs.replace(rolls, action=dice.HOBBY_HORSE))
        yield plain.run, f"The Action, {dice.ACTIONS[rolls.action]}, was probably left out."
        if any(step.endswith("rounded up.") for step in wording.steps(play)):
            doubled = run.distance == 2 * play.after_action.distance
            yield run.shortened(1 + doubled), "A half was probably rounded down."
        to_oogy, to_boogy = way.start.slack
        but = "the post cannot dock that" if turn.cues.dock else "the post mentions no dock"
        for dock in range(-to_oogy, to_boogy + 1):
            if OOGY_GOAL < (ball := play.ball - way.dock + dock) < BOOGY_GOAL and dock != way.dock:
                why = f"A dock of {wording.qs(abs(dock))} would explain it, but {but}."
                yield redone(play, ball=ball).run, why if dock else "The dock was left out."
        if way.start.ball == turn.post.ball:
            yield Run(run.carrier, run.toward, 0, play.ball), "The ball was not moved."

    def _effect(self, play: Play) -> str:
        if play.rule == dice.COROLLARY:
            return f"The {'bonus for the' if play.recited else 'loss for no'} corollary"
        if play.rule == dice.POEM:
            return "The poem's doubling" if play.recited else "The halving for no poem"
        favoured = favoured_in(play.month)
        effect = "doubling" if favoured == play.run.carrier else "halving"
        return f"{self._month(play).capitalize()}'s {effect if favoured else 'change of direction'}"

    def _ending(self, play: Play) -> str:
        where = f"a goal for {play.run.carrier}" if play.run.goal else line_name(play.run.end)
        if recital := RECITALS.get(play.rule):
            return f"{where} with {'the' if play.recited else 'no'} {recital}"
        if play.month in self.known_months:
            return f"{where} in {self._month(play)}"
        return f"{where} in {months.in_words([months.kind_of(play.month)])}"

    def _month(self, play: Play) -> str:
        return wording.MONTHS[play.month - 1] if play.month in self.known_months else "the month"


def likely_for_score(posted: Goals, way: Way) -> str:
    before = way.start.goals
    if way.scorer and posted == before:
        return f"{way.scorer}'s goal was not counted."
    if before and posted in ((before[0] + 1, before[1]), (before[0], before[1] + 1)):
        return f"The goal is {way.scorer}'s." if way.scorer else "This play scores no goal."
    return "The two sides were probably swapped." if posted[::-1] == way.after.goals else ""

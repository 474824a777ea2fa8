"""A verdict on each post of a thread, and where the game stands as posted and as corrected."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from lunchtable.kit.english import listed

from .. import wording
from ..rules.dice import BAG_FLAG
from ..rules.field import BOOGY_GOAL
from ..rules.options import HouseRules
from ..rules.play import MONTH_KINDS
from . import months
from .allowed import OPENING, Rulebook, Standing, Turn, Way
from .reading.post import Kind, ReadPost
from .reading.thread import Thread
from .referee import Step, Stop, best_readings, turns_of
from .slips import RECITALS, Explainer, Finding, likely_for_score

Verdict = Literal["right", "assumed", "unchecked", "wrong"]


class Checked(Struct, frozen=True):
    number: int
    post: ReadPost
    verdict: Verdict
    reason: str = ""
    """What was assumed, or why the post is unchecked."""
    allowed: str = ""
    findings: list[Finding] = []
    suspicions: list[Finding] = []
    """What the findings would be, if a tie were settled against this post."""


class Tie(Struct, frozen=True):
    posts: list[int]
    message: str


class Audit(Struct, frozen=True):
    posts: list[Checked]
    ties: list[Tie]
    posted: Standing
    corrected: Standing
    rivals: list[Standing]
    """Corrected standings that the thread supports no worse."""
    last_ways: list[Way]
    """Each way in which the last post may have come to what it says."""
    corrected_way: Way
    month_kinds: list[int]
    """Those of `MONTH_KINDS` that fit the thread, or its latest part if the month has changed."""
    notes: list[str]

    @property
    def findings(self) -> list[Finding]:
        return [finding for checked in self.posts for finding in checked.findings]

    @property
    def is_disputed(self) -> bool:
        """Whether there are two standings to choose between."""
        return None not in self.posted and self.posted != self.corrected


def audit_thread(thread: Thread, rules: HouseRules, month: int | None = None) -> Audit:
    turns, book = turns_of(thread, month), Rulebook(rules)
    explainer = Explainer(book, {each for turn in turns for each in turn.months})
    readings = best_readings(turns, book)
    likeliest = _likeliest(turns, readings, explainer)
    posts = [
        _judge(number, *each, explainer)
        for number, each in enumerate(zip(turns, readings, likeliest, strict=True), start=1)
    ]
    corrected_way, notes = _replay(turns, likeliest, book)
    last, ends, corrected = turns[-1].post, readings[-1], Standing(*corrected_way.after.stated)
    rivals = {Standing(*each.stated): None for stop in ends for each in stop.corrected}
    return Audit(
        posts=posts,
        ties=list(_ties(posts, readings)),
        posted=Standing(last.ball, last.score),
        corrected=corrected,
        rivals=[rival for rival in rivals if rival != corrected],
        last_ways=[step.way for stop in ends for step in stop.steps if "ball" not in step.slips],
        corrected_way=corrected_way,
        month_kinds=months.kinds_among(stop.month for stop in ends),
        notes=[*(passed.message for passed in thread.passed_over), *notes, *_new_months(likeliest)],
    )


class _Choice(NamedTuple):
    step: Step
    month: int | None


def _likeliest(turns: list[Turn], readings: list[list[Stop]], words: Explainer) -> list[_Choice]:
    """Of the readings with the fewest mistakes, the one whose slips are the easiest to make."""
    best: dict[Stop, tuple[float, Step]] = {}
    for turn, stops in zip(turns, readings, strict=True):
        for stop in stops:
            totals, ball = [], stop.standing.ball
            for step in stop.steps:
                follows_wrong_diagram = ball in turn.post.drawn and ball != step.way.after.ball
                odd = _oddness(turn, step, words) + 3 * follows_wrong_diagram
                totals.append((odd + best.get(step.source, (0,))[0], step))
            best[stop] = min(totals, key=lambda total: total[0])
    stop, chosen = min(readings[-1], key=lambda stop: best[stop][0]), []
    while stop in best:
        chosen.append(_Choice(best[stop][1], stop.month))
        stop = best[stop][1].source
    return chosen[::-1]


def _oddness(turn: Turn, step: Step, words: Explainer) -> float:
    """A slip is odder if no common mistake explains it, and the further out it is."""
    post, way, odd = turn.post, step.way, len(step.slips) + step.is_recount / 2
    if "ball" in step.slips and post.ball and way.after.ball and not step.is_drawn_right(post):
        odd += not words.likely_for_ball(turn, way)
        odd += abs(post.ball - way.after.ball) / BOOGY_GOAL
    if "score" in step.slips and post.score:
        odd += not likely_for_score(post.score, way)
    return odd


def _judge(
    number: int, turn: Turn, stops: list[Stop], chosen: _Choice, words: Explainer
) -> Checked:
    post, step = turn.post, chosen.step
    steps = [each for stop in stops for each in stop.steps]
    slipped = [each for each in steps if each.slips]
    # Words that slip beside a diagram that is right are one finding, not two.
    is_drawn_right = step.is_drawn_right(post)
    problems = [p for p in post.problems if not (is_drawn_right and p.kind == "diagram")]
    findings = [Finding(number, problem.kind, problem.message) for problem in problems]
    checked = partial(Checked, number, post, allowed=words.allowed(turn, step.way))
    always_slips = len(slipped) == len(steps)
    if always_slips and (doubts := _misreadings(number, post, step)):
        reason = "It does not fit the dice as it was read, but it may have been misread."
        return checked("unchecked", reason, findings=findings + doubts)
    if always_slips or is_drawn_right:
        return checked("wrong", findings=findings + words.findings(number, turn, step))
    likeliest = min(slipped, key=lambda each: _oddness(turn, each, words), default=None)
    suspicions = words.findings(number, turn, likeliest, is_tied=True) if likeliest else []
    checked = partial(checked, findings=findings, suspicions=suspicions)
    if not all(problem.question for problem in problems):
        return checked("wrong")
    if suspicions:
        reason = "It is right in one reading of the thread, and wrong in another that is as good."
        return checked("unchecked", reason)
    if reason := _why_unchecked(number, turn, step.way):
        recount = " It goes back to the corrected standing." if step.is_recount else ""
        return checked("unchecked", reason + recount)
    if assumed := list(_assumptions(turn, step, steps)):
        return checked("assumed", f"This assumes that {listed(assumed)}.")
    return checked("right")


def _misreadings(number: int, post: ReadPost, step: Step) -> list[Finding]:
    """A question for each slip, if all of them rest on the reader's own guesses."""
    questions: dict[Kind, str] = {
        "ball": "The ball's position is only in the narration. Which line does the ball end on?"
    }
    if post.score and post.score[::-1] == step.way.after.goals:
        questions["score"] = "The score names neither side. Does Hobbes come first?"
    if not {*step.slips} <= post.guessed & {*questions}:
        return []
    return [Finding(number, kind, questions[kind]) for kind in step.slips]


def _why_unchecked(number: int, turn: Turn, way: Way) -> str:
    if turn.post.problems:
        return "Part of it is left out, or could not be read."
    if turn.rolls and turn.rolls.rule == BAG_FLAG:
        silent = " The post names no change, though it is not the play as rolled."
        return "A Bag Flag is taken on trust." + ("" if way.play or turn.cues.flag else silent)
    if number > 1 and not (way.play and way.start.goals):
        return "The post before it leaves too little to go by."
    return ""


def _assumptions(turn: Turn, step: Step, steps: Sequence[Step]) -> Iterator[str]:
    way, cues = step.way, turn.cues
    if not way.play:
        if way.after != OPENING:
            yield "the game stood so before the pasted text"
        return
    plays = [each.way.play for each in steps if each.way.play]
    if step.is_recount:
        yield "it goes back to the corrected standing"
    if way.dock and cues.dock_qs != abs(way.dock):
        yield f"its dock was of {wording.qs(abs(way.dock))}"
    recital = RECITALS.get(way.play.rule)
    if recital and cues.recited is None and all(p.recited == way.play.recited for p in plays):
        yield f"{'a' if way.play.recited else 'no'} {recital} was given"
    if turn.is_secret_base and not turn.months:
        kinds = months.kinds_among(play.month for play in plays)
        if len(kinds) < len(MONTH_KINDS):
            yield f"it was posted in {months.in_words(kinds)}"


def _ties(posts: list[Checked], readings: list[list[Stop]]) -> Iterator[Tie]:
    """Posts are tied with one another until the best readings meet again."""
    tied: list[int] = []
    for checked, stops in zip(posts, readings, strict=True):
        if checked.suspicions:
            tied.append(checked.number)
        if tied and (len(stops) == 1 or checked is posts[-1]):
            suspects = listed([f"post {number}" for number in tied], "or").capitalize()
            doubt = "may have slipped" if len(tied) == 1 else "slipped"
            yield Tie(tied, f"{suspects} {doubt}. The thread reads as well either way.")
            tied = []


def _replay(turns: list[Turn], chosen: list[_Choice], book: Rulebook) -> tuple[Way, list[str]]:
    """The last play, had every one been worked out right, and what that had to take for granted."""
    way, notes = Way(Standing(), Standing()), []
    for number, (turn, (step, _)) in enumerate(zip(turns, chosen, strict=True), start=1):
        way = step.as_corrected(way.after, turn, book)
        if turn.rolls and not way.play and way.start.ball != step.way.start.ball:
            notes.append(f"As corrected, post {number}'s Bag Flag makes the run that was posted.")
    return way, notes


def _new_months(chosen: list[_Choice]) -> Iterator[str]:
    for number, ((_, earlier), (_, later)) in enumerate(pairwise(chosen), start=2):
        if earlier and later and (kind := months.kind_of(later)) != months.kind_of(earlier):
            yield f"By post {number}, play has moved into {months.in_words([kind])}."

"""A post as it was read, with whatever could not be."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, structs

from ...rules.dice import Rolls
from ...rules.field import BOOGY_GOAL, OOGY_GOAL, line_name
from . import marks as m
from .cues import Cues, read_cues
from .marks import SIDES, Span, Weight

Kind = Literal["ball", "score", "diagram", "dice"]


class Problem(Struct, frozen=True):
    kind: Kind
    message: str
    span: Span | None = None
    question: bool = False
    """Whether it is the reader that is unsure, rather than the post that is at fault."""


class ReadPost(Struct):
    author: str
    first_line: int
    last_line: int
    score: tuple[int, int] | None = None
    ball: int | None = None
    drawn: tuple[int, ...] = ()
    """Where the diagram puts the ball, if that is not where the words do."""
    faces: dict[str, int] = {}
    problems: list[Problem] = []
    """What is missing, ambiguous or at odds with itself."""
    warnings: list[str] = []
    """What had to be assumed."""
    spans: dict[str, Span] = {}
    """What the "score", the "ball", the "diagram" and each of the five rolls were read from."""
    span: Span = (0, 0)
    header: str = ""
    text: str = ""
    words: str = ""
    """The author's own, without header, quotes, markup or bookkeeping."""

    @property
    def rolls(self) -> Rolls | None:
        return Rolls(**self.faces) if len(self.faces) == len(SIDES) else None

    @property
    def cues(self) -> Cues:
        return read_cues(self.words, self.header)

    @property
    def place(self) -> str:
        return _lines(self.first_line, self.last_line)

    def fault(self, kind: Kind, message: str, mark: m.Value | None = None) -> None:
        unsure = kind != "diagram" and bool(mark and (mark.doubt or mark.weight == Weight.MENTION))
        self.problems.append(Problem(kind, message, mark.span if mark else None, unsure))


def make_post(
    author: str, claims: Sequence[m.Claim], dice: dict[str, list[m.Die]], asked: Sequence[m.Mark]
) -> ReadPost:
    """`claims` come nearest the dice first. `asked` are requests that no result follows."""
    marks = [*claims, *asked, *(die for rolled in dice.values() for die in rolled)]
    first, last = min(marks, key=lambda k: k.span), max(marks, key=lambda k: k.span)
    post = ReadPost(author, first.line, last.line, span=(first.span[0], last.span[1]))
    scores = [claim for claim in claims if isinstance(claim, m.Score)]
    if isinstance(score := _choose(post, "score", scores, ()), m.Score):
        post.score = score.goals
    diagram = next((claim for claim in claims if isinstance(claim, m.Diagram)), None)
    _read_ball(post, [claim for claim in claims if isinstance(claim, m.Ball)], diagram)
    _read_dice(post, dice, bool(asked))
    return post


def about(what: str, mark: m.Mark, remark: str) -> str:
    return f"The {what} on line {mark.line} {remark}: “{mark.quote}”"


def _choose(
    post: ReadPost, kind: Kind, claims: Sequence[m.Score | m.Ball], drawn: tuple[int, ...]
) -> m.Score | m.Ball | None:
    """The surest claim, if it has just one meaning."""
    what = "score" if kind == "score" else "ball's position"
    if not claims:
        post.fault(kind, f"The {what} is not given ({post.place}).")
        return None
    best = max(claims, key=lambda claim: claim.weight)
    meant = _meanings(best)
    rival = next((c for c in claims if c.weight == best.weight and _meanings(c) != meant), None)
    both = _lines(best.line, (rival or best).line)
    if rival and best.weight == Weight.MENTION:
        remark = f"is not given apart from the narration, which has more than one ({both})"
        post.fault(kind, about(what, best, remark), best)
        return None
    if len(meant) != 1 and len(meant & set(drawn)) != 1:
        post.fault(kind, about(what, best, best.doubt), best)
        return None
    remarks = {
        best.doubt + ", and the diagram settles it" * (len(meant) > 1): best.doubt,
        "is taken from the narration": best.weight == Weight.MENTION,
        "is an edit, and replaces the one before it": best.weight == Weight.EDITED,
        f"is given twice ({both}), and the one nearer the rolls is used": rival,
    }
    post.warnings += [about(what, best, remark) for remark, holds in remarks.items() if holds]
    post.spans[kind] = best.span
    return best


def _meanings(claim: m.Score | m.Ball) -> set[object]:
    return set(claim.places) if isinstance(claim, m.Ball) else set(filter(None, [claim.goals]))


def _read_ball(post: ReadPost, balls: list[m.Ball], diagram: m.Diagram | None) -> None:
    drawn = diagram.places if diagram else ()
    if diagram and drawn and all(ball.weight == Weight.MENTION for ball in balls):
        if len(drawn) > 1:
            post.fault("ball", f"The diagram on line {diagram.line} {diagram.doubt}.", diagram)
        else:
            post.ball, post.spans["ball"] = drawn[0], diagram.span
    elif isinstance(ball := _choose(post, "ball", balls, drawn), m.Ball):
        post.ball = max(ball.places, key=lambda place: place in drawn)
        diagram = None if ball.weight > Weight.STATED and post.ball not in drawn else diagram
    if diagram:
        post.spans["diagram"], told = diagram.span, f"The diagram on line {diagram.line}"
        if diagram.faulty:
            post.fault("diagram", f"{told} {diagram.doubt}.", diagram)
        elif not drawn:
            post.warnings.append(f"{told} {diagram.doubt}.")
        elif post.ball is not None and post.ball not in drawn:
            post.drawn = drawn
            shows = f"shows the ball on {line_name(drawn[0])}, but the post says"
            post.fault(
                "diagram", f"{told} {shows} {line_name(post.ball)}. The words count.", diagram
            )
    if post.ball in (OOGY_GOAL, BOOGY_GOAL):
        post.ball, rule = None, "After a goal it goes back to the 30-Q line."
        post.fault("ball", f"The ball is left on a goal line ({post.place}). {rule}")


def _read_dice(post: ReadPost, dice: dict[str, list[m.Die]], asked: bool) -> None:
    coins = dice["direction"] + dice["possession"]
    # Two coins are in the rules' order, unless each has a label of its own that is not known.
    unsure = len(coins) == 1 or len({coin.caption for coin in coins} - {""}) > 1
    faults: list[tuple[str, m.Die | None]] = []
    for slot, (die, *again) in [(slot, rolled) for slot, rolled in dice.items() if rolled]:
        doubt = die.doubt
        if rival := next((other for other in again if other.face != die.face), None):
            doubt = f"is made twice ({_lines(die.line, rival.line)})"
        elif unsure and die.slot == m.COIN:
            die = structs.replace(die, doubt=(doubt := "could be Direction or Possession"))
        elif not doubt and not 1 <= die.face <= SIDES[slot]:
            doubt = f"is {die.face}, which a d{SIDES[slot]} cannot show"
        if doubt:
            what = "coin" if die.slot == m.COIN else f"{slot.capitalize()} roll"
            faults.append((about(what, die, doubt), die))
        else:
            post.faces[slot], post.spans[slot] = die.face, die.span
    if missing := [slot.capitalize() for slot in SIDES if not dice[slot]]:
        hint = " Paste the post as it looks once the dice are rolled." if asked else ""
        faults.append((f"No result is given for {', '.join(missing)} ({post.place}).{hint}", None))
    if faults:
        post.fault("dice", " ".join([message for message, _ in faults]), faults[0][1])


def _lines(one: int, other: int) -> str:
    return f"line {one}" if one == other else f"lines {min(one, other)} to {max(one, other)}"

"""A post as it was read, with whatever could not be."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ...rules.dice import Rolls
from ...rules.field import BOOGY_GOAL, OOGY_GOAL, line_name
from .marks import SIDES, Ball, Claim, Diagram, Die, Mark, Score, Weight

Kind = Literal["ball", "score", "diagram", "dice"]


class Problem(Struct, frozen=True):
    kind: Kind
    message: str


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
    text: str = ""
    """Everything from the end of the post before it."""

    @property
    def rolls(self) -> Rolls | None:
        return Rolls(**self.faces) if len(self.faces) == len(SIDES) else None

    @property
    def place(self) -> str:
        first, last = self.first_line, self.last_line
        return f"line {first}" if first == last else f"lines {first} to {last}"

    def fault(self, kind: Kind, message: str) -> None:
        self.problems.append(Problem(kind, message))


def make_post(
    author: str, claims: Sequence[Claim], dice: dict[str, list[Die]], asked: Sequence[Mark] = ()
) -> ReadPost:
    """`claims` come nearest the dice first. `asked` are requests that no result follows."""
    marks = [*claims, *asked, *(die for rolled in dice.values() for die in rolled)]
    lines = [mark.line for mark in marks]
    post = ReadPost(author, min(lines), max(lines))
    _read_score(post, [claim for claim in claims if isinstance(claim, Score)])
    diagram = next((claim for claim in claims if isinstance(claim, Diagram)), None)
    _read_ball(post, [claim for claim in claims if isinstance(claim, Ball)], diagram)
    _read_dice(post, dice, bool(asked))
    return post


def _read_score(post: ReadPost, scores: list[Score]) -> None:
    read = [score for score in scores if score.goals]
    if not read:
        why = f"The score on line {scores[0].line} {scores[0].doubt}." if scores else ""
        post.fault("score", why or f"No score is given ({post.place}).")
        return
    best = max(read, key=lambda score: score.weight)
    rival = next((s for s in read if s.weight == best.weight and s.goals != best.goals), None)
    if rival and best.weight == Weight.MENTION:
        post.fault("score", f"The narration gives more than one score ({_lines(best, rival)}).")
        return
    post.score = best.goals
    _warn(post, "score", best, rival)


def _read_ball(post: ReadPost, balls: list[Ball], diagram: Diagram | None) -> None:
    drawn = diagram.places if diagram else ()
    if diagram and not drawn:
        message = f"The diagram on line {diagram.line} {diagram.doubt}."
        if diagram.faulty:
            post.fault("diagram", message)
        else:
            post.warnings.append(message)
    stated = [ball for ball in balls if ball.weight > Weight.MENTION]
    if stated or not diagram or not drawn:
        _read_words(post, stated or balls, drawn)
    elif len(drawn) == 1:
        post.ball = drawn[0]
    else:
        post.fault("ball", f"The diagram on line {diagram.line} {diagram.doubt}.")
    if diagram and drawn and post.ball is not None and post.ball not in drawn:
        post.drawn = drawn
        post.fault(
            "diagram",
            f"The diagram on line {diagram.line} shows the ball on {line_name(drawn[0])}, but the "
            f"post says {line_name(post.ball)}. The words count.",
        )
    if post.ball in (OOGY_GOAL, BOOGY_GOAL):
        post.ball = None
        post.fault(
            "ball",
            f"The ball is left on a goal line ({post.place}). After a goal it goes back to "
            "the 30-Q line.",
        )


def _read_words(post: ReadPost, balls: list[Ball], drawn: tuple[int, ...]) -> None:
    if not balls:
        post.fault("ball", f"The ball's position is not given ({post.place}).")
        return
    best = max(balls, key=lambda ball: (ball.weight, bool(ball.places)))
    rival = next(
        (b for b in balls if b.weight == best.weight and b.places and b.places != best.places), None
    )
    places = best.places if len(best.places) == 1 else tuple(set(best.places) & set(drawn))
    if rival and best.weight == Weight.MENTION:
        post.fault(
            "ball",
            f"The narration names more than one line of the field ({_lines(best, rival)}), and "
            "the ball's position is not given apart from it.",
        )
    elif len(places) != 1:
        post.fault("ball", f"The ball's position on line {best.line} {best.doubt}.")
    else:
        post.ball = places[0]
        _warn(post, "ball's position", best, rival)
        if len(best.places) > 1:
            post.warnings.append(f"The diagram settles it as {line_name(post.ball)}.")


def _warn(post: ReadPost, what: str, best: Claim, rival: Claim | None) -> None:
    if best.doubt:
        post.warnings.append(f"The {what} on line {best.line} {best.doubt}.")
    if best.weight == Weight.MENTION:
        post.warnings.append(f"The {what} is taken from the narration on line {best.line}.")
    if rival:
        post.warnings.append(
            f"The {what} is given twice ({_lines(best, rival)}). The one nearer the rolls is used."
        )


def _read_dice(post: ReadPost, dice: dict[str, list[Die]], asked: bool) -> None:
    faults = []
    for slot, rolled in dice.items():
        if not rolled:
            continue
        die, name = rolled[0], f"The {slot.capitalize()} roll"
        if rival := next((other for other in rolled if other.face != die.face), None):
            faults.append(f"{name} is made twice ({_lines(die, rival)}).")
        elif die.doubt:
            faults.append(f"{name} on line {die.line} {die.doubt}.")
        elif not 1 <= die.face <= SIDES[slot]:
            faults.append(
                f"{name} on line {die.line} is {die.face}, which a d{SIDES[slot]} cannot show."
            )
        else:
            post.faces[slot] = die.face
    coins = dice["direction"] + dice["possession"]
    if len(coins) == 1 and not coins[0].labelled:
        post.faces.pop("direction", None)
        faults.append(f"The coin on line {coins[0].line} could be Direction or Possession.")
    if missing := [slot.capitalize() for slot in SIDES if not dice[slot]]:
        hint = " Paste the post as it looks once the dice are rolled." if asked else ""
        faults.append(f"No result is given for {', '.join(missing)} ({post.place}).{hint}")
    if faults:
        post.fault("dice", " ".join(faults))


def _lines(one: Mark, other: Mark) -> str:
    first, last = sorted([one.line, other.line])
    return f"line {first}" if first == last else f"lines {first} and {last}"

"""Where a thread's last post leaves the game, as answers that a player can correct.

A page's form and the command line's flags both come down to one mapping of names to text.
"""

import re
from collections.abc import Mapping

from msgspec import Struct, structs

from lunchtable.engine import BadInput, Choice, Field, Number

from ..rules.dice import ACTIONS, BAG_FLAG, COINS, COROLLARY, HEADS, RULES, TAILS, Rolls
from ..rules.field import BOOGY_GOAL, OOGY_GOAL, OTHER_END, OTHER_SIDE, line_name, read_line
from ..rules.play import Run
from ..rules.state import MOST_GOALS, Position
from .allowed import Standing, Way
from .audit import Audit
from .reading.marks import SIDES
from .reading.post import Kind, ReadPost
from .reading.thread import Thread

Answers = Mapping[str, str]


def _die(name: str, faces: dict[int, str]) -> Choice:
    labels = tuple([f"{face} · {title}" for face, title in faces.items()])
    return Choice(name=name, label=name.title(), required=True, choices=tuple(faces), labels=labels)


def _coin(name: str, heads: str, tails: str) -> Choice:
    sides, labels = tuple(COINS.values()), (f"Heads · {heads}", f"Tails · {tails}")
    return Choice(name=name, label=name.title(), required=True, choices=sides, labels=labels)


READ_FIELDS: tuple[Field, ...] = (
    Number(name="calvin", label="Calvin's score", required=True, min=0, max=MOST_GOALS - 1),
    Number(name="hobbes", label="Hobbes's score", required=True, min=0, max=MOST_GOALS - 1),
    _die("action", ACTIONS),
    _die("rule", RULES),
    Number(name="distance", label="Distance", required=True, min=1, max=20),
    _coin("direction", "Oogy", "Boogy"),
    _coin("possession", "Hobbes", "Calvin"),
)
RUN_FIELDS: tuple[Field, ...] = (
    Choice(name="last_carrier", label="Who ran", choices=tuple(OTHER_SIDE)),
    Number(name="last_distance", label="How many Qs", min=0, max=BOOGY_GOAL),
    Choice(name="last_toward", label="Toward", choices=tuple(OTHER_END)),
)
GO_ON_FROM = Choice(name="from", label="Standing to go on from", choices=("posted", "corrected"))

_SETTLED_BY: dict[Kind, tuple[str, ...]] = {
    "ball": ("ball",),
    "score": ("calvin", "hobbes"),
    "dice": tuple(SIDES),
    "diagram": (),
}
# The last step of the arithmetic in a post that was written here.
_TOLD_RUN = re.compile(r"^(Calvin|Hobbes) runs (\d\d?) Qs? toward (Oogy|Boogy), to ", re.MULTILINE)


class LastPost(Struct, frozen=True):
    post: ReadPost
    answers: dict[str, str]
    """What was read. "last_play" is "corollary", "other" or "goal", if the thread shows which."""
    warnings: list[str]

    def unsettled(self, answers: Answers) -> list[tuple[str, list[str]]]:
        """Each problem that stops a reply, with the answers that would settle it."""
        return [
            (problem.message, missing)
            for problem in self.post.problems
            if (missing := [name for name in _SETTLED_BY[problem.kind] if name not in answers])
        ]


def open_questions(audit: Audit) -> list[str]:
    """The answers that the last post leaves to a player. Score and ball are asked for together."""
    names = ["calvin", "hobbes", "ball"] if None in audit.posted else []
    return names + [slot for slot in SIDES if slot not in audit.posts[-1].post.faces]


def as_answers(standing: Standing) -> dict[str, str]:
    answers = {"ball": short_name(standing.ball)} if standing.ball else {}
    if standing.goals:
        answers |= {"calvin": str(standing.goals[0]), "hobbes": str(standing.goals[1])}
    return answers


def named_faces(faces: dict[str, int]) -> dict[str, int | str]:
    return {slot: COINS[face] if SIDES[slot] == 2 else face for slot, face in faces.items()}


def read_last_post(
    thread: Thread, audit: Audit, go_on_from: str | None = None, form: Answers | None = None
) -> LastPost:
    """`form` may answer the `open_questions`."""
    last = audit.posts[-1]
    post = last.post
    standing, ways = audit.posted, audit.last_ways
    answers = {slot: str(value) for slot, value in named_faces(post.faces).items()}
    unread = {problem.message for problem in post.problems}
    slips = [f.message for f in last.findings + last.suspicions if f.message not in unread]
    if GO_ON_FROM.read(go_on_from) == "corrected" and audit.is_disputed:
        standing, ways, slips = audit.corrected, [audit.corrected_way], []
        answers["from"] = "corrected"
    given = {name: form[name] for name in open_questions(audit) if form and form.get(name)}
    answers |= as_answers(standing) | given
    if "ball" in given:
        ways = [way for way in ways if way.after.ball == read_line(given["ball"])]
    warnings = [
        *post.warnings,
        *(f.message for f in last.findings if f.kind == "diagram"),
        *(f"The last post may be mistaken. {message}" for message in slips),
        *(passed.message for passed in thread.passed_over if passed.line > post.first_line),
    ]
    told = post.text if standing.ball == post.ball else ""
    return LastPost(post, answers | _last_play(ways, told), warnings)


def short_name(ball: int) -> str:
    """
    >>> short_name(34), short_name(30)
    ('Boogy 26', '30')
    """
    return line_name(ball).removeprefix("the ").removesuffix("-Q line")


def read_position(answers: Answers) -> Position:
    """The score, ball and rolls. Raises `BadInput` at the first that is missing or wrong."""
    read = {field.name: field.read(answers.get(field.name)) for field in READ_FIELDS}
    if not answers.get("ball", "").strip():
        raise BadInput("“Ball” cannot be left blank. Try Oogy 20, 30 or Boogy 26.")
    coins = [HEADS if read[coin] == COINS[HEADS] else TAILS for coin in ("direction", "possession")]
    rolls = Rolls(read["action"], read["rule"], read["distance"], *coins)
    return Position(read_line(answers["ball"]), read["calvin"], read["hobbes"], rolls)


def with_last_run(position: Position, answers: Answers) -> Position:
    """`position` with the run that led to it, if the answers give all of that."""
    carrier, distance, toward = [field.read(answers.get(field.name)) for field in RUN_FIELDS]
    if None in (carrier, distance, toward):
        return position
    start = Run(carrier, OTHER_END[toward], distance, position.ball).end
    if not OOGY_GOAL < start < BOOGY_GOAL:
        raise BadInput(
            f"A run of {distance} Qs toward {toward} cannot end on {line_name(position.ball)}: "
            "it would have begun off the field."
        )
    dockable = answers.get("last_play") not in ("other", "goal")
    run = Run(carrier, toward, distance, start)
    return structs.replace(position, previous=run, dockable=dockable)


def _last_play(ways: list[Way], text: str) -> dict[str, str]:
    if ways and all(way.scorer for way in ways):
        return {"last_play": "goal"}
    plays = [way.play for way in ways if way.play and way.play.rolls.rule != BAG_FLAG]
    runs: set[tuple[object, ...]] = {(p.run.carrier, p.run.distance, p.run.toward) for p in plays}
    corollaries = {play.recited and play.rule == COROLLARY for play in plays}
    if len(runs) != 1 and (told := _TOLD_RUN.findall(text)):
        runs, corollaries = {told[-1]}, {"a corollary is given" in text}
    answers = {}
    if len(runs) == 1:
        answers = {f.name: str(value) for f, value in zip(RUN_FIELDS, runs.pop(), strict=True)}
    if len(corollaries) == 1:
        answers["last_play"] = "corollary" if corollaries.pop() else "other"
    return answers

"""A thread's posts, and what only looked like one."""

from collections.abc import Iterable

from msgspec import Struct

from lunchtable.engine import BadInput

from .marks import SIDES, Attribution, Claim, Die, Mark, Request, Signature, Weight
from .pairing import Draft, given, nearest, pair_claims
from .post import ReadPost, make_post
from .roll_sets import RollSet, gather
from .scanner import scan
from .tidy import split_lines
from .turns import Turn, split_turns

MAX_BYTES = 5_000_000


class PassedOver(Struct, frozen=True, order=True):
    line: int
    message: str


class Thread(Struct, frozen=True):
    posts: list[ReadPost]
    passed_over: list[PassedOver]


def read_thread(text: str) -> Thread:
    """Raises `BadInput` if the text is too long, or holds no post."""
    if len(text) > MAX_BYTES:
        raise BadInput(f"The text is over the limit of {MAX_BYTES // 1_000_000} MB.")
    reader = _Reader()
    for turn in split_turns(list(scan(text))):
        if turn.marks:
            reader.read(turn)
    passed_over = sorted(reader.passed_over)
    if not reader.posts:
        raise BadInput(_nothing_found(text, passed_over))
    posts = sorted(reader.posts, key=lambda post: post.last_line)
    lines, done = split_lines(text), 0
    for post in posts:
        post.text, done = "\n".join(lines[done : post.last_line]), post.last_line
    return Thread(posts, passed_over)


def _nothing_found(text: str, passed_over: list[PassedOver]) -> str:
    if not text.strip():
        return "There is nothing to read. Paste a post, with its score, ball and five rolls."
    why = passed_over[-1].message if passed_over else "There are no dice rolls outside quotes."
    return (
        f"No Calvinball post was found. {why} A post has a score, the ball's position and five "
        "rolls, such as 1d6=4, 1d4=2, 1d20=13 and two coin flips."
    )


class _Reader:
    def __init__(self) -> None:
        self.posts: list[ReadPost] = []
        self.passed_over: list[PassedOver] = []
        self._states: set[object] = set()
        self._last_faces: list[int] = []

    def read(self, turn: Turn) -> None:
        drafts, tail = self._drafts(turn.marks)
        # With no header, one line of prose may be all that parts this post from the last.
        pair_claims(drafts, tail, reach=2 if turn.is_one_post else 0)
        any_claims = any(given(draft.claims) for draft in drafts)
        posted = False
        for draft in drafts:
            if turn.is_one_post:
                self._note_strays(draft.before)
            else:
                self._read_leftovers(turn, draft.before, posted)
            post = make_post(turn.author, draft.claims, draft.rolls.by_slot())
            if _may_be_quote(draft, turn) and _state(post) in self._states:
                self._pass_over(post, "are quoted from an earlier post")
            elif posted and _is_signature(draft, turn):
                self._pass_over(post, "are in a signature")
            elif not given(draft.claims) and self._is_aside(draft, turn, posted or any_claims):
                self._pass_over(post, "come with no score or ball")
            else:
                self.posts.append(post)
                self._states.add(_state(post))
                posted = True
        self._read_leftovers(turn, tail, posted)

    def _drafts(self, marks: list[Mark]) -> tuple[list[Draft], list[Mark]]:
        drafts, done = [], 0
        for rolls in gather(marks):
            if rolls.is_deliberate:
                among = [m for m in marks[rolls.first : rolls.last] if isinstance(m, Claim)]
                told = rolls.dice[0].bare or rolls.dice[0].weight == Weight.MENTION
                echo = told or rolls.faces == self._last_faces[: len(rolls.dice)]
                drafts.append(Draft(rolls, marks[done : rolls.first] + among, echo))
                done, self._last_faces = rolls.last + 1, rolls.faces
        return drafts, marks[done:]

    def _is_aside(self, draft: Draft, turn: Turn, has_post: bool) -> bool:
        """Whether rolls with no score or ball are a remark, or a post that forgot them."""
        if draft.echo or _holds(draft.before, Signature):
            return has_post or bool(self.posts)
        return has_post and (turn.is_one_post or not draft.rolls.dice[0].labelled)

    def _read_leftovers(self, turn: Turn, marks: list[Mark], posted: bool) -> None:
        """What no set of rolls took: a post that is short of dice, or else chatter."""
        if posted and (turn.is_one_post or _holds(marks, Signature)):
            return
        dice = [mark for mark in marks if isinstance(mark, Die) and mark.weight > Weight.MENTION]
        asked = [mark for mark in marks if isinstance(mark, Request)]
        claims = nearest(reversed(marks), reach=0)
        if len(given(claims)) < 2:
            self._note_strays(() if posted else dice)
        elif len(asked) >= len(SIDES) or _may_be_post(dice, posted):
            slots = RollSet(dice, 0, 0).by_slot()
            self.posts.append(make_post(turn.author, claims, slots, asked))
        else:
            line = min(claim.line for claim in claims if claim.weight > Weight.MENTION)
            self._note(line, f"The score and ball from line {line} come with no set of rolls.")

    def _note_strays(self, marks: Iterable[Mark]) -> None:
        if die := next(
            (m for m in marks if isinstance(m, Die) and m.weight == Weight.STATED), None
        ):
            self._note(die.line, f"The roll on line {die.line} is not one of a post's five.")

    def _pass_over(self, post: ReadPost, why: str) -> None:
        self._note(post.first_line, f"The rolls on {post.place} {why}.")

    def _note(self, line: int, message: str) -> None:
        self.passed_over.append(PassedOver(line, message))


def _may_be_post(dice: list[Die], follows_post: bool) -> bool:
    """After a whole post, and with no header between, a single die is more likely a signature."""
    return sum(die.labelled for die in dice) > 1 if follows_post else bool(dice)


def _may_be_quote(draft: Draft, turn: Turn) -> bool:
    """Copying from a page loses a quote's marks, and leaves two posts under one header."""
    two_posts = turn.header is not None and turn.rolled == 2 * len(SIDES)
    return two_posts or _holds(draft.before, Attribution)


def _is_signature(draft: Draft, turn: Turn) -> bool:
    # With more dice than that, the rule parts posts whose headers were not recognised.
    few_dice = turn.rolled <= 2 * len(SIDES)
    return turn.is_one_post and few_dice and _holds(draft.before, Signature)


def _state(post: ReadPost) -> object:
    return post.score, post.ball, tuple(post.faces.items())


def _holds(marks: list[Mark], kind: type[Mark]) -> bool:
    return any(isinstance(mark, kind) for mark in marks)

"""A whole thread checked against its dice, in the month that is given or the one that fits."""

from itertools import pairwise

from msgspec import Struct

from ..rules.options import HouseRules
from ..rules.play import MONTH_KINDS
from . import months
from .reading.post import Kind
from .reading.thread import Thread
from .referee import Checked, Referee


class Finding(Struct, frozen=True):
    post: int
    kind: Kind
    message: str


class Audit(Struct, frozen=True):
    posts: list[Checked]
    month_kinds: list[int]
    """Those of `MONTH_KINDS` that fit the thread, or its latest part if the month has changed."""
    notes: list[str]

    @property
    def findings(self) -> list[Finding]:
        return [
            Finding(checked.number, problem.kind, problem.message)
            for checked in self.posts
            for problem in checked.problems
        ]

    @property
    def verdict(self) -> str:
        posts, found = len(self.posts), len(self.findings)
        counted = "1 post" if posts == 1 else f"{posts:,} posts"
        if not found:
            return f"{counted}, and nothing wrong."
        return f"{counted}, and {found:,} thing{'s' if found > 1 else ''} to look at."

    @property
    def season(self) -> str:
        if len(self.month_kinds) == len(MONTH_KINDS):
            return "The thread fits any month."
        return f"The thread is checked for {months.in_words(self.month_kinds)}."


def audit_thread(thread: Thread, rules: HouseRules, month: int | None = None) -> Audit:
    notes = [passed.message for passed in thread.passed_over]
    if month:
        checked = Referee(rules).check(thread.posts, [[month]] * len(thread.posts))
        return Audit(checked, [months.kind_of(month)], notes)
    checked = Referee(rules).check(thread.posts, [MONTH_KINDS] * len(thread.posts))
    fits = [post.fits or MONTH_KINDS for post in checked]
    if fitting := [kind for kind in MONTH_KINDS if all(kind in fit for fit in fits)]:
        if len(fitting) < len(MONTH_KINDS):
            checked = Referee(rules).check(thread.posts, [fitting] * len(thread.posts))
        return Audit(checked, fitting, notes)
    kinds = months.likeliest(fits)
    for number, (earlier, later) in enumerate(pairwise(kinds), start=2):
        if earlier != later:
            notes.append(f"By post {number}, play has moved into {months.in_words([later])}.")
    checked = Referee(rules).check(thread.posts, [[kind] for kind in kinds])
    return Audit(checked, kinds[-1:], notes)

"""An audit in words, for the page and the terminal alike."""

from collections.abc import Iterator

from lunchtable.kit.english import counted, listed
from lunchtable.kit.markup import escape_plain

from ..rules.play import MONTH_KINDS
from . import months
from .allowed import Standing
from .audit import Audit, Checked
from .slips import in_words

_MOST_NAMED = 5


def verdict(audit: Audit) -> str:
    total = f"{len(audit.posts):,} post{'s' * (len(audit.posts) > 1)}"
    wrong = [checked.number for checked in audit.posts if checked.verdict == "wrong"]
    unread = sum(checked.verdict != "wrong" and bool(checked.findings) for checked in audit.posts)
    said = []
    if len(wrong) > _MOST_NAMED:
        said.append(f"{len(wrong):,} are wrong")
    elif len(wrong) > 1:
        said.append(f"posts {listed(wrong)} are wrong")
    elif wrong:
        said.append(f"post {wrong[0]} is wrong")
    if audit.ties:
        said.append(f"{counted(len(audit.ties), 'slip')} cannot be pinned on one post")
    if unread:
        said.append(f"{unread:,} could not be read in full")
    return f"{total}: {'; '.join(said)}." if said else f"{total}, and nothing wrong."


def standings(audit: Audit) -> dict[str, str]:
    return {"posted": in_words(audit.posted), "corrected": in_words(audit.corrected)}


def caveats(audit: Audit) -> list[str]:
    """What the verdict and the corrected standing do not settle."""
    said = [tie.message for tie in audit.ties[:_MOST_NAMED]]
    if audit.rivals:
        rivals = "; or ".join(map(in_words, audit.rivals[:_MOST_NAMED]))
        said.append(f"The corrected standing is the likeliest, but it could also be {rivals}.")
    return said


def season(audit: Audit) -> str:
    if len(audit.month_kinds) == len(MONTH_KINDS):
        return "The thread fits any month."
    return f"The thread is checked for {months.in_words(audit.month_kinds)}."


def correction(audit: Audit) -> str:
    """A few lines to paste into the thread, or none if no play is in doubt."""
    points = []
    for checked in audit.posts:
        if checked.verdict == "wrong":
            # The reader's own messages count lines of the paste, which the thread has not seen.
            unplaced = {problem.message for problem in checked.post.problems}
            said = [f.message for f in checked.findings if f.message not in unplaced]
            faults = [problem.kind for problem in checked.post.problems if not problem.question]
            said = said or [f"The {kind} could do with another look." for kind in faults[:1]]
            points.append(f"In {_whose(checked)}: {' '.join(said)}")
    for tie in audit.ties:
        suspects = listed([_whose(audit.posts[number - 1]) for number in tie.posts[:3]], "or")
        points.append(f"Something may be off in {suspects}, but I can't be sure where.")
    if not points:
        return ""
    if len(points) > _MOST_NAMED:
        points[_MOST_NAMED:] = [f"And {len(points) - _MOST_NAMED:,} more like those."]
    where = f"I make it {in_words(audit.corrected)}."
    if audit.posted == audit.corrected:
        ending = "Easily done, and it makes no difference now. Play on!"
    elif audit.ties or audit.rivals or not audit.is_disputed:
        ending = f"Easily done! As best I can tell, {where} Does that look right to you?"
    else:
        ending = f"Easily done! {where} Shall we go on from there, with the same rolls?"
    return escape_plain("\n".join(["A friendly recount, if I may.", *points, ending]))


def heading(checked: Checked) -> str:
    author = checked.post.author
    return f"Post {checked.number} by {author}" if author else f"Post {checked.number}"


def claim(checked: Checked) -> str:
    return in_words(Standing(checked.post.ball, checked.post.score))


def as_text(audit: Audit) -> str:
    lines = [verdict(audit)]
    lines += [f"As {which}: {words}." for which, words in standings(audit).items()]
    lines += [*caveats(audit), season(audit)]
    if pasted := correction(audit):
        lines += ["", "To paste into the thread:", *[f"  {line}" for line in pasted.split("\n")]]
    for checked in audit.posts:
        lines += ["", f"{heading(checked)} ({checked.post.place}): {checked.verdict}"]
        lines += [f"  {line}" for line in _details(checked) if line]
    return "\n".join([*lines, "", *audit.notes] if audit.notes else lines)


def _details(checked: Checked) -> Iterator[str]:
    yield f"Claims: {claim(checked)}"
    yield checked.allowed and f"The dice allow: {checked.allowed}"
    yield checked.reason
    for mark, findings in (("!", checked.findings), ("?", checked.suspicions)):
        yield from (f"{mark} {finding.kind}: {finding.message}" for finding in findings)
        yield from (f"    {step}" for last in findings[-1:] for step in last.arithmetic)
    yield from (f"Note: {warning}" for warning in checked.post.warnings)


def _whose(checked: Checked) -> str:
    author = checked.post.author
    return f"post {checked.number} ({author})" if author else f"post {checked.number}"

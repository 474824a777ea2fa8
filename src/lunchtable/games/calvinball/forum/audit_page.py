"""The page that audits a thread, and takes it up as a live table."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from msgspec import to_builtins

from lunchtable.engine import BadInput
from lunchtable.kit.pages import OpenTable, Show, Visit
from lunchtable.kit.text import printable

from ..rules.options import HouseRules
from . import forms, report
from .answers import (
    READ_FIELDS,
    as_answers,
    open_questions,
    read_last_post,
    read_position,
    with_last_run,
)
from .audit import Audit, audit_thread
from .reading.thread import Thread, read_thread
from .reply import MONTH

_MOST_POSTS_SHOWN = 300
_MOST_ENTRIES_IMPORTED = 200
_LONGEST_ENTRY = 4000


def audit(visit: Visit) -> Show | OpenTable:
    values = dict(visit.form)
    context: dict[str, Any] = {
        "values": values,
        "month": MONTH,
        "house_rules": forms.HOUSE_RULES,
        "read_fields": READ_FIELDS,
        "host_name": forms.HOST_NAME,
    }
    if not visit.posted:
        return Show("forum_audit.html", context)
    try:
        values["thread"], context["misread"] = forms.pasted_text(visit)
        thread, rules = read_thread(values["thread"]), forms.house_rules(values)
        audited = audit_thread(thread, rules, MONTH.read(values.get("month")))
        context |= _shown(audited, values["thread"])
        if values.get("do") == "import":
            return _table(thread, audited, rules, values)
        # Answers that were given for an earlier paste do not hold for this one.
        values |= dict.fromkeys(context["asked"], "") | as_answers(audited.corrected)
    except BadInput as error:
        return Show("forum_audit.html", context | {"error": str(error)}, status=400)
    return Show("forum_audit.html", context)


def _shown(audited: Audit, text: str) -> dict[str, Any]:
    posts = audited.posts
    if len(posts) > _MOST_POSTS_SHOWN:
        posts = [each for each in posts if each.findings or each.suspicions][:_MOST_POSTS_SHOWN]
    return {
        "verdict": report.verdict(audited),
        "standings": report.standings(audited),
        "is_disputed": audited.is_disputed,
        "asked": open_questions(audited),
        "questions": [each.message for each in audited.posts[-1].post.problems],
        "caveats": report.caveats(audited),
        "season": report.season(audited),
        "correction": report.correction(audited),
        "notes": audited.notes[:_MOST_POSTS_SHOWN],
        "is_abridged": len(posts) < len(audited.posts),
        "posts": [
            (each, report.heading(each), report.claim(each), forms.marked(text, each.post))
            for each in posts
        ],
    }


def _table(thread: Thread, audited: Audit, rules: HouseRules, values: dict[str, str]) -> OpenTable:
    host = forms.HOST_NAME.read(values.get("host"))
    if audited.is_disputed and not values.get("from"):
        raise BadInput("Choose which standing the table goes on from.")
    last = read_last_post(thread, audited, values.get("from"), values)
    if unsettled := last.unsettled(last.answers):
        reasons = " ".join([why for why, _ in unsettled])
        raise BadInput(f"{reasons} Fill it in under “Carry on”.")
    start = with_last_run(read_position(last.answers), last.answers)
    options = {rule.name: getattr(rules, rule.name) for rule in forms.HOUSE_RULES}
    story = list(_entries(thread))
    if (cut := len(story) - _MOST_ENTRIES_IMPORTED) > 0:
        story[:cut] = [("Earlier", f"The thread’s first {cut:,} passages are left on the forum.")]
    return OpenTable(host, options | {"start": to_builtins(start)}, story)


def _entries(thread: Thread) -> Iterator[tuple[str, str]]:
    """Everyone's words under their own name. A long post takes several entries of the log."""
    for speech in thread.speeches:
        heading = "A remark" if speech.post is None else f"Post {speech.post + 1}"
        heading += f" by {speech.author}" if speech.author else ""
        for part in wrap(speech.words, _LONGEST_ENTRY, replace_whitespace=False):
            yield printable(heading), printable(part)

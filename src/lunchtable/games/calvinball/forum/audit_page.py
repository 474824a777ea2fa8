"""The page that audits a thread, and takes it up as a live table."""

from typing import Any

from msgspec import to_builtins

from lunchtable.engine import BadInput
from lunchtable.kit.pages import OpenTable, Show, Visit
from lunchtable.kit.text import printable

from ..rules.options import HouseRules
from . import forms
from .audit import audit_thread
from .reading.scanner import only_prose
from .reading.thread import Thread, read_thread
from .reply import MONTH
from .standing import read_position, read_standing, with_last_run

_MOST_POSTS_SHOWN = 300
_MOST_POSTS_IMPORTED = 100
_LONGEST_STORY = 2000


def audit(visit: Visit) -> Show | OpenTable:
    values = dict(visit.form)
    context: dict[str, Any] = {
        "values": values,
        "month": MONTH,
        "house_rules": forms.HOUSE_RULES,
        "host_name": forms.HOST_NAME,
        "most_shown": _MOST_POSTS_SHOWN,
    }
    if not visit.posted:
        return Show("forum_audit.html", context)
    try:
        values["thread"], context["misread"] = forms.pasted_text(visit)
        thread, rules = read_thread(values["thread"]), forms.house_rules(values)
        report = audit_thread(thread, rules, MONTH.read(values.get("month")))
        shown = report.posts
        if len(shown) > _MOST_POSTS_SHOWN:
            shown = [checked for checked in shown if checked.problems][:_MOST_POSTS_SHOWN]
        context |= {"report": report, "shown": shown}
        if values.get("do") == "import":
            return _table(thread, rules, forms.HOST_NAME.read(values.get("host")))
    except BadInput as error:
        return Show("forum_audit.html", context | {"error": str(error)}, status=400)
    return Show("forum_audit.html", context)


def _table(thread: Thread, rules: HouseRules, host: str) -> OpenTable:
    standing = read_standing(thread, rules)
    if unsettled := standing.unsettled(standing.answers):
        reasons = " ".join([why for why, _ in unsettled])
        raise BadInput(f"A table cannot start from the last post. {reasons} Mend it in the box.")
    start = with_last_run(read_position(standing.answers), standing.answers)
    options = {rule.name: getattr(rules, rule.name) for rule in forms.HOUSE_RULES}
    return OpenTable(host, options | {"start": to_builtins(start)}, _backstory(thread))


def _backstory(thread: Thread) -> list[tuple[str, str]]:
    told = []
    for number, post in list(enumerate(thread.posts, start=1))[-_MOST_POSTS_IMPORTED:]:
        if prose := only_prose(post.text):
            heading = f"Post {number} by {post.author}" if post.author else f"Post {number}"
            cut = prose if len(prose) <= _LONGEST_STORY else f"{prose[: _LONGEST_STORY - 1]}…"
            told.append((printable(heading), printable(cut)))
    return told

"""What the forum pages' forms have in common."""

from collections.abc import Mapping

from lunchtable.engine import Choice, Field, Number, Text
from lunchtable.kit.decoding import Decoded, decode
from lunchtable.kit.pages import Visit

from ..rules.options import HouseRules
from ..spec import SPEC
from .reading.post import ReadPost
from .reading.thread import check_size

_MOST_CONTEXT = 300


def _as_choice(rule: Field) -> Field:
    """Enter in a number's box would send the form by its first button, which may make a table."""
    if not isinstance(rule, Number):
        return rule
    choices = tuple(range(rule.min, rule.max + 1))
    return Choice(name=rule.name, label=rule.label, choices=choices, default=rule.default)


HOUSE_RULES: tuple[Field, ...] = tuple(
    _as_choice(rule)
    for rule in SPEC.house_rules
    if rule.name in ("short_corollary", "penalties", "max_penalty")
)
"""Those that change the arithmetic."""

HOST_NAME = Text(name="host", label="Your name", required=True, max_length=40, lines=1)


def house_rules(form: Mapping[str, str]) -> HouseRules:
    return HouseRules(**{rule.name: rule.read(form.get(rule.name)) for rule in HOUSE_RULES})


def pasted_text(visit: Visit) -> Decoded:
    """What is in the uploaded file, or else in the box."""
    text, upload = visit.form.get("thread", ""), visit.files.get("file", b"")
    # A browser sends each line end as two characters, which the player's text did not have.
    text = text.replace("\r\n", "\n")
    check_size(max(len(upload), len(text.encode(errors="replace"))))
    return decode(upload) if upload else Decoded(text, "")


def marked(text: str, post: ReadPost) -> list[tuple[str, str]]:
    """The lines that a post's values were read from, in pieces, each with what it gave, if any."""
    spans = [(span, name) for name, span in post.spans.items()]
    spans += [(problem.span, "unclear") for problem in post.problems if problem.span]
    if not spans:
        return []
    spans.sort()
    first = spans[0][0][0]
    reach = max(first - _MOST_CONTEXT, 0)
    pieces, done = [], max(text.rfind("\n", reach, first) + 1, reach)
    for (start, end), name in spans:
        if start >= done:
            pieces += [(_abridged(text[done:start]), ""), (_abridged(text[start:end]), name)]
            done = end
    return [*pieces, (text[done : done + _MOST_CONTEXT].partition("\n")[0], "")]


def _abridged(text: str) -> str:
    if len(text) <= 2 * _MOST_CONTEXT:
        return text
    return f"{text[:_MOST_CONTEXT]} … {text[-_MOST_CONTEXT:]}"

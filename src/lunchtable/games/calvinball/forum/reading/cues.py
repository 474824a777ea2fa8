"""What a post's own words say about how its play was worked out."""

import re

from msgspec import Struct

_MONTHS = "jan(uary)? feb(ruary)? mar(ch)? apr(il)? may june? july? aug(ust)? sep(t|tember)?"
_MONTHS += " oct(ober)? nov(ember)? dec(ember)?"
_MONTH = re.compile(
    rf"\b(?:{'|'.join(f'(?P<_{n}>{m})' for n, m in enumerate(_MONTHS.split(), 1))})\b"
)
# May, March and Jan are other words too, so in prose they need a lead.
_NAMES_MONTH = re.compile(
    r"\b(?:(?:in|is|it's|its|of|for|since|being|still)\s+(?=may|mar|jan|apr|aug|sep|oct|nov|dec|feb)"
    r"|(?=\w+(?:uary|ber)\b|april|june|july|august))"
)
_NUMERIC_DATE = re.compile(r"\b\d{4}-(\d\d)-\d\d|\b(\d\d?)[-/.](\d\d?)[-/.]\d\d")
_NO = r"(?:\b(?:no|not|without|never|skip\w*|declin\w*|refus\w*|pass(?:ing)? on|forgo\w*)|n't)\b"
_NEARBY = r"[^.!?,;\n]{0,24}?"
_DOCK = re.compile(rf"({_NO}{_NEARBY})?\b(?:dock(?:s|ed|ing)?\b|penal[it]\w*|deduct\w*)")
_DOCKED_QS = re.compile(
    r"(\d\d?)[- ]?(?:qs?\b[- ]?)?(?=penal|dock)|(?:dock|penal|deduct)[^\d.!\n]{0,50}+(\d\d?)\b"
)
_RECITAL = r"(?:poe(?:m|try)|verse|haiku|limerick|corollary|metaphor|simile)\b(?! (?:zone|place))"
_DECLINED = re.compile(rf"{_NO}{_NEARBY}{_RECITAL}|{_RECITAL}{_NEARBY}\b(?:declined|skipped)")
_GIVEN = re.compile(
    rf"{_RECITAL}(?::| is (?:given|recited))|\b(?:my|here's an?|with the) {_RECITAL}"
)
_FLAG = re.compile(
    rf"({_NO}{_NEARBY})?\b(?:bag flag|badminton|i invent|instead of (?:action|rule))"
)
_FLAG_UNUSED = re.compile(r"bag flag[^.!\n]{0,40}?\b(?:declined|unused|not used|no change|nothing)")


class Cues(Struct, frozen=True):
    dock: bool = False
    dock_qs: int | None = None
    recited: bool | None = None
    """Whether a poem or corollary is said to be given or declined. None if neither is said."""
    month: int | None = None
    dated: int | None = None
    """The month in the post's header."""
    flag: bool = False
    """Whether a Bag Flag is used."""


def read_cues(words: str, header: str) -> Cues:
    """
    >>> read_cues("Weak! I dock you 3 Qs. No poem from me, since it's May.", "Ada » 25/12/2026")
    Cues(dock=True, dock_qs=3, recited=False, month=5, dated=12, flag=False)
    """
    words = words.lower().replace("’", "'")
    dock, qs = any(not found[1] for found in _DOCK.finditer(words)), _DOCKED_QS.search(words)
    recited = {True for _ in _GIVEN.finditer(words)} | {False for _ in _DECLINED.finditer(words)}
    months = {_month(_MONTH.match(words, at.end())) for at in _NAMES_MONTH.finditer(words)} - {None}
    return Cues(
        dock,
        int(qs[1] or qs[2]) if dock and qs else None,
        recited.pop() if len(recited) == 1 else None,
        months.pop() if len(months) == 1 else None,
        _dated(header.lower()),
        any(not found[1] for found in _FLAG.finditer(words)) and not _FLAG_UNUSED.search(words),
    )


def _month(name: re.Match[str] | None) -> int | None:
    return int(str(name.lastgroup)[1:]) if name else None


def _dated(header: str) -> int | None:
    """10/05/2026 is May to some people and October to others, so it gives no month."""
    if not (date := _NUMERIC_DATE.search(header)):
        return _month(_MONTH.search(header))
    months = {int(part) for part in date.groups() if part} & set(range(1, 13))
    return months.pop() if len(months) == 1 else None

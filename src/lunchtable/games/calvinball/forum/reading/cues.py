"""What a post's own words say about how its play was worked out."""

import re

from msgspec import Struct

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_IN_DATE = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*+\W++\d")
_NUMERIC_DATE = re.compile(r"\b\d{4}-(\d\d)-\d\d|\b(\d\d?)[-/.](\d\d?)[-/.]\d\d")
_IN_PROSE = re.compile(
    r"\b(?:(?:jan|febr)uary|april|june|july|august|(?:septem|octo|novem|decem)ber)\b"
    r"|(?:(?<=\bin )|(?<=\bis )|(?<=\bof )|(?<=it's ))(?:march|may)\b"  # these are verbs too
)
_DENIED = r"(?P<denied>(?:\b(?:no|not|without|never|skip\w*|declin\w*)|n't)\b[^.!?,;\n]{0,24}?)?"
_DOCK = re.compile(rf"{_DENIED}\b(?:dock(?:s|ed|ing)?\b|penal[it]|deduct)")
_TAKEN_OFF = re.compile(rf"{_DENIED}\b(?:minus|qs? off)\b")  # may be a dock, or only a sum
_QS = re.compile(r"(\d\d?)[- ]*(?:qs?[- ])?penal|(?:dock|penal|deduct)[^\d.!\n]{0,50}+(\d\d?)\b")
_FLAG = re.compile(rf"{_DENIED}\b(?:bag flag|badminton|i invent|instead of (?:action|rule))")
_FLAG_UNUSED = re.compile(r"bag flag[^.!\n]{0,40}?\b(?:declined|unused|not used|no change|nothing)")
_VERSE = r"(?:poem|verse|haiku|limerick|corollary|metaphor|simile)\b(?! zone| place)"
_REFUSES = (
    r"(?<!not )(?<!n't )(?<!never )\b"
    r"(?:no|without|skip\w*|declin\w*|pass on|(?:won't|refuse to) (?:give|recite|write))"
    r"(?: an?| the)?"
)
_DECLINED = re.compile(rf"{_REFUSES} {_VERSE}(?! penal| dock)|{_VERSE} (?:is )?(?:declin|skipp)ed")
_GIVEN = re.compile(rf"(?m)^{_VERSE}:|{_VERSE} is (?:given|recited)|\b(?:my|here's an?) {_VERSE}")


class Cues(Struct, frozen=True):
    dock: bool = False
    dock_qs: int | None = None
    recited: bool | None = None  # whether a poem or corollary is said to be given, or declined
    month: int | None = None
    dated: int | None = None  # the month in the post's header
    flag: bool = False  # whether a Bag Flag is used


def read_cues(words: str, header: str) -> Cues:
    """
    >>> read_cues("Weak! I dock you 3 Qs. No poem from me, since it's May.", "Ada » 25/12/2026")
    Cues(dock=True, dock_qs=3, recited=False, month=5, dated=12, flag=False)
    """
    words = words.lower().replace("’", "'")
    dock, qs = _affirmed(_DOCK, words), _QS.search(words)
    given, declined = bool(_GIVEN.search(words)), bool(_DECLINED.search(words))
    # 10/05/2026 is May to some people and October to others, so it gives no month.
    numbers = [part for date in _NUMERIC_DATE.findall(header) for part in date if part]
    return Cues(
        dock or _affirmed(_TAKEN_OFF, words),
        int(qs[1] or qs[2]) if dock and qs else None,
        given if given != declined else None,
        _one_month(_IN_PROSE.findall(words)),
        _one_month(numbers or _IN_DATE.findall(header.lower())),
        _affirmed(_FLAG, words) and not _FLAG_UNUSED.search(words),
    )


def _affirmed(cue: re.Pattern[str], words: str) -> bool:
    return any(not found["denied"] for found in cue.finditer(words))


def _one_month(names: list[str]) -> int | None:
    months = {int(name) if name.isdecimal() else _MONTHS.index(name[:3]) + 1 for name in names}
    months &= {*range(1, 13)}
    return months.pop() if len(months) == 1 else None

"""The lines that a forum or a chat server puts around what people write."""

import re

from .marks import Attribution, Header, Mark, Signature

_LONGEST = 160
_NAME = r"(?P<author>[^\s:]{1,32}+(?: [^\s:]{1,32}+){0,2}?)"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DAY = r"(?:today|yesterday|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4})(?:,| at)?"
_WHEN = rf"(?:{_DAY} {_CLOCK}|{_CLOCK}(?:, {_DAY})?|{_DAY})"
_TAG = r"(?P<tag> ?\[?(?:bot|app)\]?)?"


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


_FORUM = _patterns(
    rf"(?:[-=#]++ )?{_NAME}(?<! the)(?<! goal) (?:posts|posted|replies|replied) ?:(?! ?[\d,]++$)",
    rf"(?:#\d++ )?(?:post(?:ed)?|reply) by:? {_NAME}(?:$|:| (?:on|at|[-–—»|(]).*)",
    rf"(?:(?:unread )?post ?)?by {_NAME} ».*",
    rf"(?:[-=#]++ )?(?:post|reply) #? ?\d++(?: (?:by|[-–—]) {_NAME})?(?:[-=: ]*+$| on:.*)",
    rf"(?:u/)?{_NAME} [•·] \d++ ?[a-z]{{1,7}}\.? ago.*",
    r"(?P<author>)(?:#\d{1,6}|posted:? .{0,30}\d:\d\d.{0,8})$",
)
_CHAT = _patterns(
    rf"(?:{_NAME}{_TAG} ?)?[-–—] ?{_WHEN}$",
    rf"{_NAME}{_TAG},? (?:{_DAY} {_CLOCK}|\d\d?:\d\d ?[ap]m|[\[(]{_WHEN}[\])]):?$",
    rf"\[{_WHEN}\] ?<?{_NAME}{_TAG}(?:[:>]|$)",
)
_CLUE = re.compile(r"post|repl|by |ago|^#|\d[:/.-]\d|day", re.IGNORECASE)
_ATTRIBUTION = re.compile(
    r"wrote ?:|(?:said|says|writes) ?:(?: ?↑|$)"
    r"|^(?:originally posted|quot(?:e|ing)\b|>>> |\[quote)",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"(?:--|[–—]|_{8,})$|sig(?:nature)? ?(?::|$)", re.IGNORECASE)


def read_furniture(line: str) -> tuple[Mark | None, str]:
    """The header, attribution or signature rule that begins this line, and the rest of it."""
    start = line[:_LONGEST]
    if _SIGNATURE.match(start):
        return Signature(), line
    if _ATTRIBUTION.search(start):
        return Attribution(), line
    if _CLUE.search(start):
        for pattern in _FORUM + _CHAT:
            if found := pattern.match(start):
                author, bot = found["author"] or "", bool(found.groupdict().get("tag"))
                return Header(author, pattern in _CHAT, bot), line[found.end() :].strip()
    return None, line

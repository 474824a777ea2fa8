"""Everyone's own words, under their own name."""

import re
from bisect import bisect_left
from itertools import groupby

from msgspec import Struct

from .marks import Header, Mark, Words
from .post import ReadPost

_SIGN_OFF = re.compile(r"(?i)[-–—~]+ ?\w+$|\W*(your (move|turn|go)|over to|good luck|cheers|edit)")
_LONE_NAME = re.compile(r"[^\W\d][\w.-]{0,30}\w(?: [A-Z]\w{0,20}){0,2}")
_CITES_A_QUOTE = re.compile(r"(?i).{1,80} (?:said|says|writes|wrote) ?:\S*+\s*+(?:>|\[quote)")
_Names = dict[int, bool]  # the line of each lone name, and whether it is surely an author's


class Speech(Struct, frozen=True):
    author: str
    words: str
    post: int | None  # which of the thread's posts it is part of; a bystander's is part of none


def share_words(text: str, marks: list[Mark], posts: list[ReadPost]) -> tuple[list[Speech], int]:
    """Also fills in each post's own words. The number is the line of a name in doubt, or 0."""
    headers, names = _with_lone_names(marks, posts)
    starts = [header.span[0] for header in headers] + [len(text)]
    headers, ends = [Header(""), *headers], [post.span[1] for post in posts]
    said, spoken = [], [list[Words]() for _ in posts]
    for words in [mark for mark in marks if isinstance(mark, Words)]:
        if names.get(words.line) or _CITES_A_QUOTE.match(text, words.span[0]):
            continue
        section = bisect_left(starts, words.span[0] + 1)
        header, at = headers[section], bisect_left(ends, words.span[0])
        has_last = at > 0 and ends[at - 1] > header.span[0]
        has_next = at < len(posts) and posts[at].span[0] < starts[section]
        if header.chat:  # one post may take several messages, with other people's between
            has_last = at > 0 and posts[at - 1].author == header.author
            has_next = at < len(posts) and posts[at].author in (header.author, "")
        signs_off = has_last and words.line <= posts[at - 1].last_line + 3
        ends_last = has_last and (not has_next or bool(signs_off and _SIGN_OFF.match(words.quote)))
        whose: tuple[str, int | None, int] = header.author, None, section
        if ends_last or (has_next and not header.bot):
            whose = posts[at - ends_last].author, at - ends_last, 0
            spoken[at - ends_last].append(words)
        if ends_last or not header.bot:
            said.append((("", None, 0) if words.line in names else whose, words.quote))
    for post, lines in zip(posts, spoken, strict=True):
        header = headers[bisect_left(starts, post.span[0] + 1)]
        edges = [*post.span, *[edge for words in lines for edge in words.span]]
        post.words, post.text = "\n".join([w.quote for w in lines]), text[min(edges) : max(edges)]
        post.header = header.quote.replace(header.author, "", 1)
    groups = groupby(said, key=lambda pair: pair[0])
    speeches = [Speech(by, "\n".join([q for _, q in group]), at) for (by, at, _), group in groups]
    return speeches, next((line for line, is_author in names.items() if not is_author), 0)


def _with_lone_names(marks: list[Mark], posts: list[ReadPost]) -> tuple[list[Header], _Names]:
    """A name alone above each post, or above its date, is its author's. A sign-off looks the same,
    but none stands above the first post, and one ends the last."""
    dates = [mark for mark in marks if isinstance(mark, Header)]
    lone = {k.line: k for k in marks if isinstance(k, Words) and _LONE_NAME.fullmatch(k.quote)}
    ends = [0, *[post.last_line for post in posts]]
    gaps = [range(ends[at] + 1, post.first_line) for at, post in enumerate(posts)]
    gaps = [range(date.line - 3, date.line) for date in dates] or gaps
    above, headers = [[lone[line] for line in gap if line in lone] for gap in gaps], []
    is_habit = sum(map(bool, above)) >= max(2 - len(dates), len(gaps) / 2)
    if not is_habit or any(date.author or date.chat for date in dates):
        return dates, {}
    is_settled = bool(above[0] and (dates or (all(above) and marks[-1].line not in lone)))
    for index, found in enumerate(above if dates or is_settled else []):
        author = found[0].quote if is_settled and len(found) == 1 else ""
        opener = dates[index] if dates else found[0]
        headers.append(Header(author, span=opener.span, quote=opener.quote))
        for post in posts[(at := bisect_left(ends, opener.line) - 1) : at + 1]:
            post.author = author
    return headers, {k.line: is_settled and len(found) == 1 for found in above for k in found}

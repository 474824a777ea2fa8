"""Everyone's own words, under their own name."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from .marks import Header, Mark, Words
from .post import ReadPost

_SIGN_OFF = re.compile(r"(?i)[-–—~]+ ?\w+$|\W*(your (move|turn|go)|over to|good luck|cheers|edit)")


class Speech(Struct, frozen=True):
    author: str
    words: str
    post: int | None
    """Which of the thread's posts it is part of. A bystander's is part of none."""


def share_words(text: str, marks: Sequence[Mark], posts: Sequence[ReadPost]) -> list[Speech]:
    """Also gives each post its `words`, `header` and `text`."""
    headers = [Header(""), *[mark for mark in marks if isinstance(mark, Header)]]
    starts = [header.span[0] for header in headers[1:]] + [len(text)]
    ends = [post.span[1] for post in posts]
    said: list[tuple[tuple[str, int | None, int], Words]] = []
    for words in [mark for mark in marks if isinstance(mark, Words)]:
        section = bisect_left(starts, words.span[0] + 1)
        header, at = headers[section], bisect_left(ends, words.span[0])
        has_last = at > 0 and ends[at - 1] > header.span[0]
        has_next = at < len(posts) and posts[at].span[0] < starts[section]
        if header.chat:  # one post may take several messages, with other people's between
            has_last = at > 0 and posts[at - 1].author == header.author
            has_next = at < len(posts) and posts[at].author in (header.author, "")
        signs_off = has_last and words.line <= posts[at - 1].last_line + 3
        if has_last and (not has_next or (signs_off and _SIGN_OFF.match(words.quote))):
            said.append(((posts[at - 1].author, at - 1, 0), words))
        elif has_next and not header.bot:
            said.append(((posts[at].author, at, 0), words))
        elif not header.bot:
            said.append(((header.author, None, section), words))
    speeches, spoken = [], [list[Words]() for _ in posts]
    for (author, index, _), group in groupby(said, key=lambda pair: pair[0]):
        lines = [words for _, words in group]
        speeches.append(Speech(author, "\n".join([words.quote for words in lines]), index))
        if index is not None:
            spoken[index] += lines
    for post, lines in zip(posts, spoken, strict=True):
        header = headers[bisect_left(starts, post.span[0] + 1)]
        edges = [*post.span, *[edge for words in lines for edge in words.span]]
        post.words, post.text = "\n".join([w.quote for w in lines]), text[min(edges) : max(edges)]
        post.header = header.quote.replace(header.author, "", 1)
    return speeches

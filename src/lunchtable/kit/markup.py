"""Players' text, made inert for other people's forums while it stays readable."""

import re
from collections.abc import Callable
from urllib.parse import quote

from lunchtable.kit.text import printable

# A zero-width space after one of these ends a mention, an HTML tag or an entity before it begins.
# Unlike a backslash or `&lt;`, it works the same on Discord, in every Markdown and on forums.
_OPENER = re.compile(r"@(?=\S)|<(?!\s)|&(?=[#\w]{1,32};)")
_INLINE_MARK = re.compile(r"[\\`*_~|\[\]$^]")
_BLOCK_MARK = re.compile(
    r"^([ \t]*+(?:\d++(?=[.)](?:\s|$)))?+)([-+=#>:]|(?<=\d)[.)])", re.MULTILINE
)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
# Forums have no common way to escape a tag, but none reads these look-alikes as brackets.
_WIDE_BRACKETS = str.maketrans("[]", "［］")
_PING = re.compile(r"@(?=everyone|here)|(?<=<)@")
_IN_URL = r'[^\s<>()\[\]`\\"]'
_BRACKETED = rf"\({_IN_URL}*+\)|\[\d*+\]"
# Up to the last character that is not the sentence's own punctuation.
_URL = re.compile(rf"(https?://(?:{_IN_URL}|{_BRACKETED})*(?:[\w/=-]|{_BRACKETED}))")
_LIVE_IN_URL = re.compile(rf"[\[\]|]|{_PING.pattern}")


def escape_markdown(text: str) -> str:
    r"""Text that Markdown and Discord show as typed. Line breaks are kept as they are.

    >>> print(escape_markdown("# *not* a heading"))
    \# \*not\* a heading
    """
    text = _escape(text, lambda words: _INLINE_MARK.sub(r"\\\g<0>", _defuse(words)), _autolink)
    text = _BLOCK_MARK.sub(r"\1\\\2", text)
    # An indent would begin a code block, where the backslashes would show.
    return _INDENT.sub(lambda indent: "\xa0" * len(indent[0]), text)


def escape_bbcode(text: str) -> str:
    """Text that a forum shows as typed, and that can open or close no tag.

    >>> escape_bbcode("[/code]")
    '［/code］'
    """
    return _escape(text, lambda words: _defuse(words).translate(_WIDE_BRACKETS))


def escape_plain(text: str) -> str:
    """Plain text gets pasted into chats too, where a mention would ping people."""
    return _escape(text, lambda words: _PING.sub("@\u200b", words))


def _escape(text: str, in_words: Callable[[str], str], in_link: Callable[[str], str] = str) -> str:
    """An escape would break a link, so what is live in one is percent-encoded instead."""
    parts = _URL.split(printable("\n".join(text.splitlines())))
    parts[::2] = map(in_words, parts[::2])
    parts[1::2] = [in_link(_LIVE_IN_URL.sub(lambda c: quote(c[0]), url)) for url in parts[1::2]]
    return "".join(parts)


def _autolink(url: str) -> str:
    return f"<{url}>" if _INLINE_MARK.search(url) or "&" in url or "@" in url else url


def _defuse(text: str) -> str:
    return _OPENER.sub("\\g<0>\u200b", text)

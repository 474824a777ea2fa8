"""Players' text, made safe to print."""

import re
from unicodedata import bidirectional

__all__ = ["isolated", "printable"]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and newline
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069].*")
_CLOSERS = dict.fromkeys("\u202a\u202b\u202d\u202e", "\u202c")
_CLOSERS |= dict.fromkeys("\u2066\u2067\u2068", "\u2069")


def printable(text: str) -> str:
    r"""Players' text, with nothing left that a terminal would obey, or that reorders other text.

    >>> printable("\u2067closed\u2069, \u202eopen")
    '\u2067closed\u2069, \u202eopen\u202c'
    """
    return _DIRECTIONS.sub(_balanced, _CONTROLS.sub("\ufffd", text))


def isolated(line: str) -> str:
    """Right-to-left text that keeps its own order inside a sentence, as with `<bdi>`."""
    backward = not line.isascii() and {"R", "AL"} & set(map(bidirectional, line))
    return f"\u2068{line}\u2069" if backward else line


def _balanced(line: re.Match[str]) -> str:
    """Each change of direction is closed on its own line, and none that is not open."""
    kept, owed = [], []
    for character in line[0]:
        if character in _CLOSERS:
            owed.append(_CLOSERS[character])
        elif character in "\u202c\u2069":
            if owed[-1:] != [character]:
                continue
            owed.pop()
        kept.append(character)
    return "".join(kept + owed[::-1])

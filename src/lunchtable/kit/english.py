"""Small pieces of English that labels, sentences and boards share."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "phobia"), counted(3, "die", "dice")
    ('1 phobia', '3 dice')
    """
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(things: Iterable[object]) -> str:
    """
    >>> listed([4, 9, 17])
    '4, 9 and 17'
    """
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def ended(sentence: str) -> str:
    """With a full stop, unless it ends in a name that brings its own, such as "Action?"."""
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."

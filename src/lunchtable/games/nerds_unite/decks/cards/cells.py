"""One cell as people type it. Each reader raises `BadInput` with a suggestion."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import partial
from typing import Any

from lunchtable.engine import BadInput

from ...rules.cards import KINDS, LENGTHS, MAX_PHOBIAS, MONSTERS, NO_RULE, RANGES, Card, Kind

COLUMNS = tuple(field for field in Card.__struct_fields__ if field not in ("per", "wording"))
"""`per` shares the cell for points: "1 per 2". `wording` is what the cell for effect says."""

PICTURE_FILE = re.compile(r"(?i)\.(jpe?g|png|webp|gif|avif|hei[cf]|bmp|tiff?|svg)$")
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
"""How text begins that a spreadsheet might run. An export puts an apostrophe before it."""

_PASTED_SPACES = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "nan"}
_NUMBER = re.compile(
    r"['x×]? ?([+-]?[0-9]{1,12}(?:[.,][0-9]{0,20})?(?:e[+-]?[0-9]{1,2})?)"
    r" ?(?:[x×]|hp|pts?|(?:hit )?points?|cop(?:y|ies)|cards?|phobias?)?(?: each)?"
)
# A spreadsheet writes TRUE and FALSE in its own language.
_YES = {"yes", "y", "true", "t", "1", "x", "✓", "✔", "immediately", "play immediately"}
_YES |= {"wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"}
_NO = {"no", "n", "false", "f", "0", "falsch", "faux", "falso", "onwaar"}


class Unusable(str):
    """A cell that does not hold what was typed into it. The text says what it holds instead."""

    __slots__ = ()


def word_key(text: str) -> str:
    """A word without its capitals, spaces, punctuation and plural."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", text[:100]).casefold())
    return "".join(letters).removesuffix("s")


def closest(text: str, words: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """What a misspelling may mean, among `words` by their keys."""
    return next((words[near] for near in get_close_matches(word_key(text), words, 1, cutoff)), None)


MONSTER_WORDS = {word_key(name): name for name in MONSTERS} | {
    "coach": "gym coach",
    "coache": "gym coach",
    "gymcoache": "gym coach",
    "bullie": "bully",
}
KIND_WORDS: dict[str, Kind] = {
    **{word_key(kind + card): kind for kind in KINDS for card in ("", " card")},
    "collectable": "collectible",
    "collect": "collectible",
    "inspo": "inspiration",
    "battle": "battle action",
    "battlecard": "battle action",
    "badgeofhonor": "badge",
    "badgeofhonour": "badge",
}
ANY_KIND = KIND_WORDS | dict.fromkeys(MONSTER_WORDS, KIND_WORDS["monster"])
"""A kind of monster will do for "monster"."""
_COUNTING = "zero one two three four five six seven eight nine ten"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())}
NUMBER_WORDS |= {"a": 1, "an": 1, "any": 1, "no": 0, "pair": 2, "a couple": 2}
NUMBER_WORDS |= dict.fromkeys(("all", "every", "the lot"), MAX_PHOBIAS)


def read_cell(column: str, text: str) -> Any:
    """The value for this attribute of a `Card`, or None for a blank."""
    if isinstance(text, Unusable):
        raise BadInput(f"This cell holds {text}. Type it again, in a cell formatted as text.")
    text = as_typed(text) if column in ("name", "text", "effect") else tidied(text)
    if column == "effect" and is_blank_mark(text) and text.casefold() not in NO_RULE:
        return None
    if column in ("name", "text", "effect"):
        text = re.sub("\r\n?|[\v\x85\u2028]", "\n", text)
        return re.sub("[\n\t]", " ", text) if column == "name" else text
    # Where a number is wanted, "n/a" is a gap in the deck, and must not pass for the default.
    blank = not text if column in RANGES else is_blank_mark(text)
    return None if blank else _READERS[column](text)


def as_typed(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    text = tidied(text)
    return text[1:].lstrip() if text.startswith("'") and FORMULA.match(text) else text


def tidied(text: str) -> str:
    text = text.translate(_PASTED_SPACES).strip()
    # Normalising can take quadratic time, and a cell this long will be refused anyway.
    return unicodedata.normalize("NFC", text) if len(text) <= 4 * max(LENGTHS.values()) else text


def is_blank_mark(text: str) -> bool:
    return text.strip().casefold() in _NOTHING


def numbers_in(words: str) -> list[int]:
    """
    >>> numbers_in("Beats two jocks in 1987, on day 3rd, with 50hp")
    [2, 1987, 50]
    """
    found = re.findall(
        rf"\b(?:x?([0-9]{{1,4}})(?:hp|pts?|x)?|({'|'.join(_COUNTING.split()[2:])}))\b",
        words.lower(),
    )
    return [int(digits) if digits else NUMBER_WORDS[word] for digits, word in found]


def mentions_of_points(words: str) -> list[str]:
    """
    >>> mentions_of_points("Worth 3pts, or two points after 5 turns")
    ['3pt', 'two point']
    """
    return re.findall(r"(?i)\w+ ?(?:point|pt)", words)


def is_filler(text: str) -> bool:
    """Whether this is what an unused row is left with: a 0, an empty checkbox or a ruled line."""
    return is_blank_mark(text) or text.strip().casefold() in _NO or not text.strip("-=_: ")


def quoted(text: str) -> str:
    shown = " ".join(text[:41].split())
    return f"“{shown}”" if len(text) <= 40 else f"“{shown}…”"


def _word(what: str, words: Mapping[str, str], text: str) -> str:
    if word_key(text) in words:
        return words[word_key(text)]
    near = closest(text, words)
    choices = ", ".join(dict.fromkeys(words.values()))
    advice = f"Did you mean “{near}”?" if near else f"Choose from: {choices}."
    raise BadInput(f"{quoted(text)} is not a kind of {what}. {advice}")


def _whole_number(least: int, most: int, text: str) -> int:
    plain = unicodedata.normalize("NFKC", text[:60]).casefold().replace("−", "-")
    if plain in _COUNTING.split() or (plain == "all" and most == MAX_PHOBIAS):
        return NUMBER_WORDS[plain]
    grouped = re.fullmatch("([1-9])[., ']([0-9]{3})", plain)
    if grouped and int(thousands := grouped[1] + grouped[2]) <= most:
        if grouped[2] != "000":
            return int(thousands)
        raise BadInput(f"{quoted(text)} could be {grouped[1]} or {thousands}. Write one of those.")
    written = _NUMBER.fullmatch(plain)
    number = Decimal(written[1].replace(",", ".")) if written else None
    if number is None or number != int(number):
        raise BadInput(
            f"{quoted(text)} is not a whole number. Write one from {least} to {most:,} in digits."
        )
    return int(number)


def _yes_or_no(text: str) -> bool:
    word = re.sub(r"[.,]0+$|[.!\ufe0f]$", "", text[:40].casefold())
    if word not in _YES | _NO:
        raise BadInput(f"{quoted(text)} is neither yes nor no. Write “yes”, or leave it blank.")
    return word in _YES


_READERS: dict[str, Callable[[str], object]] = {
    "kind": partial(_word, "card", KIND_WORDS),
    "monster": lambda text: MONSTER_WORDS.get(word_key(text), " ".join(text.lower().split())),
    "immediately": _yes_or_no,
    **{column: partial(_whole_number, *bounds) for column, bounds in RANGES.items()},
}

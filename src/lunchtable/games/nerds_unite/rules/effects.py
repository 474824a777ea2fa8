"""The vocabulary in which a card says what it does: short phrases that a person can type.

>>> print_effect(parse_effect("Draw two cards, then TARGET loses a turn."))
'you draw 2 cards; target loses 1 turn'
"""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from lunchtable.engine import BadInput

MAX_PARTS = 3

Verb = Literal[
    "draw",
    "discard",
    "lose-turn",
    "gain-turn",
    "lose-collectible",
    "remove-phobia",
    "take-card",
    "take-collectible",
    "give-card",
    "give-collectible",
    "give-phobia",
    "swap-hands",
    "add",
    "extra-dice",
    "keep",
    "unite",
]
Who = Literal["you", "target", "others", "everyone", "leaders", "anyone in red"]

WHO: dict[Who, str] = {
    "you": "whoever plays the card",
    "target": "another player, chosen by whoever plays the card",
    "others": "everyone else",
    "everyone": "every player",
    "leaders": "whoever has the most points, ties included",
    "anyone in red": "whoever says, on their honour, that they are wearing red",
}
_RIVALS: tuple[Who, ...] = ("target", "others", "leaders", "anyone in red")


class Part(Struct, frozen=True):
    """One thing that a card does."""

    verb: Verb
    count: int = 1
    who: Who = "you"


Effect = tuple[Part, ...]


class Phrase(Struct, frozen=True):
    """An entry in the vocabulary. In `pattern`, N is a number and WHO is one of `who`."""

    verb: Verb
    pattern: str
    meaning: str
    who: tuple[Who, ...] = tuple(WHO)
    most: int = 5
    in_battle: bool = False
    """Whether it belongs on a battle action rather than on an action."""


def _battle(verb: Verb, pattern: str, meaning: str, most: int = 1) -> Phrase:
    return Phrase(verb, pattern, meaning, ("you",), most, in_battle=True)


VOCABULARY = (
    Phrase("draw", "WHO draw N cards", "They draw from the pile."),
    Phrase("discard", "WHO discard N cards", "They discard from their hand, at random."),
    Phrase("lose-turn", "WHO lose N turns", "They sit out their next turns, but still fight."),
    Phrase("gain-turn", "WHO gain N turns", "They go again when their turn ends."),
    Phrase("lose-collectible", "WHO lose N collectibles", "They choose which to discard."),
    Phrase("remove-phobia", "WHO remove N phobias", "They discard their own phobias.", most=8),
    Phrase("take-card", "take N cards from WHO", "From each hand, at random.", _RIVALS),
    Phrase("take-collectible", "take N collectibles from WHO", "Each owner chooses.", _RIVALS),
    Phrase("give-card", "give N cards to WHO", "From your hand, at random.", ("target",)),
    Phrase("give-collectible", "give N collectibles to WHO", "You choose which.", ("target",)),
    Phrase("give-phobia", "give N phobias to WHO", "Your phobias become theirs.", ("target",), 8),
    Phrase("swap-hands", "swap hands with WHO", "You trade all your cards.", ("target",)),
    _battle("add", "add N to your roll", "Your total is that much higher.", most=99),
    _battle("extra-dice", "roll N extra dice", "They follow your own, criticals and all.", most=5),
    _battle("keep", "keep your collectible", "If you fall short, you set nothing aside."),
    _battle("unite", "all nerds unite", "Played before the first roll: everyone rolls as one."),
)
PHRASES = {phrase.verb: phrase for phrase in VOCABULARY}

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SYNONYMS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 1)},
    "a": "1",
    "an": "1",
    "dice": "die",
    "collectable": "collectible",
    "everybody": "everyone",
    "miss": "lose",
    "misse": "lose",
    "skip": "lose",
    "steal": "take",
}


@lru_cache(maxsize=4096)
def parse_effect(text: str) -> Effect:
    """What a phrase does. A blank one does nothing: the card's text is only shown."""
    clauses = [clause.strip() for clause in re.split(r"(?i)[;,.!\n]|\b(?:and|then)\b", text)]
    parts = tuple(_parse_part(clause) for clause in clauses if clause)
    if len(parts) > MAX_PARTS:
        raise BadInput(f"An effect has at most {MAX_PARTS} parts, and this one has {len(parts)}.")
    if len(parts) > 1 and any(part.verb == "unite" for part in parts):
        raise BadInput("“all nerds unite” must be a card's whole effect.")
    return parts


def print_effect(effect: Effect) -> str:
    return "; ".join(map(_print_part, effect))


def _parse_part(clause: str) -> Part:
    words = _plain(clause)
    digits = re.search(r"\b[0-9]{1,9}\b", words)
    count = int(digits[0]) if digits else 1
    shape = words.replace(digits[0], "1", 1) if digits else words
    known = _shapes()
    match = known.get(shape) or known.get(f"you {shape}") or known.get(shape.removeprefix("you "))
    if match is None:
        near = [known[close] for close in get_close_matches(shape, known, n=1)]
        guesses = [Part(p.verb, max(1, min(count, PHRASES[p.verb].most)), p.who) for p in near]
        advice = f"Did you mean “{print_effect(tuple(guesses))}”? " if near else ""
        raise BadInput(
            f"“{clause[:60]}” is not in the vocabulary of effects. {advice}"
            "To have a card's words only shown, put them in its text and leave its effect blank."
        )
    most = PHRASES[match.verb].most
    if not 1 <= count <= most:
        raise BadInput(f"The number in “{clause[:60]}” must be from 1 to {most}.")
    return Part(match.verb, count, match.who)


def _print_part(part: Part) -> str:
    words = PHRASES[part.verb].pattern.split()
    if words[0] == "WHO" and part.who in ("target", "everyone", "anyone in red"):
        words[1] += "s"
    if part.count == 1 and "N" in words:
        noun = words.index("N") + 1
        words[noun] = words[noun].removesuffix("s")
        words[-1] = words[-1].replace("dice", "die")
    return " ".join(words).replace("N", str(part.count)).replace("WHO", part.who)


def _plain(clause: str) -> str:
    """A clause without its capitals, plurals and spelled-out numbers."""
    stems = (word.removesuffix("s") for word in clause.lower().split())
    return " ".join(_SYNONYMS.get(stem, stem) for stem in stems)


@lru_cache(maxsize=1)
def _shapes() -> dict[str, Part]:
    """Every phrase that can be made, with 1 for its number."""
    parts = (Part(phrase.verb, 1, who) for phrase in VOCABULARY for who in phrase.who)
    return {_plain(_print_part(part)): part for part in parts}

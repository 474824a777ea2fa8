"""What a card can do, and the plain form of words for it. `grammar` reads any other wording.

>>> print_effect(parse_effect("Choose a player. They discard two cards and miss a turn."))
'target discards 2 cards; target loses 1 turn'
"""

import re
from functools import cache, lru_cache
from itertools import permutations
from typing import Literal, get_args

from msgspec import Struct, structs

from lunchtable.engine import BadInput

MAX_PARTS = 3
MAX_LENGTH = 200

Verb = Literal[
    "draw",
    "discard",
    "discard-hand",
    "salvage",
    "lose-turn",
    "gain-turn",
    "lose-point",
    "gain-point",
    "lose-collectible",
    "remove-phobia",
    "take-card",
    "take-collectible",
    "take-point",
    "give-card",
    "give-collectible",
    "give-phobia",
    "swap-cards",
    "swap-hands",
    "see-hand",
    "show-hand",
    "pass-cards",
    "pass-hands",
    "reverse",
    "ask",
    "by-hand",
    "add",
    "extra-dice",
    "double",
    "keep",
    "unite",
]
Neighbour = Literal[
    "the next player", "the previous player", "the player on your left", "the player on your right"
]
Ranked = Literal[
    "leaders",
    "whoever is last",
    "whoever has the most collectibles",
    "whoever has the fewest collectibles",
    "whoever has the most cards",
    "whoever has the fewest cards",
]
OnHonour = Literal["anyone in red", "whoever says yes", "whoever says no"]
Side = Literal["the left", "the right"]
Who = Literal[
    "you", "target", "others", "everyone", "your neighbours", Neighbour, Ranked, OnHonour, Side
]

WHO: dict[Who, str] = {
    "you": "whoever plays the card",
    "target": "another player, chosen by whoever plays the card",
    "others": "everyone else",
    "everyone": "every player",
    "the next player": "your neighbour in the direction of play",
    "the previous player": "your neighbour against the direction of play",
    "your neighbours": "the players on both sides of you",
    "the player on your left": "your neighbour clockwise",
    "the player on your right": "your neighbour the other way",
    "leaders": "whoever has the most points, ties included",
    "whoever is last": "whoever has the fewest points, ties included",
    "whoever has the most collectibles": "by number, ties included",
    "whoever has the fewest collectibles": "by number, ties included",
    "whoever has the most cards": "in hand, ties included",
    "whoever has the fewest cards": "in hand, ties included",
    "anyone in red": "whoever says, on their honour, that they are wearing red",
    "whoever says yes": "to the question that the card asks",
    "whoever says no": "to the question that the card asks",
}
ONE_RIVAL: tuple[Who, ...] = ("target", *get_args(Neighbour))
_RIVALS = tuple(who for who in WHO if who not in ("you", "everyone"))
SINGLED_OUT: tuple[Who, ...] = (*ONE_RIVAL, *get_args(Ranked))
_ROUND: tuple[Who, ...] = ("the left", "the right", "the next player")
_ASKED: tuple[Who, ...] = ("you", "others", "everyone", *ONE_RIVAL)


class Part(Struct, frozen=True):
    """One thing that a card does."""

    verb: Verb
    count: int = 1
    who: Who = "you"
    question: str = ""
    """What "ask" asks."""
    only_if: Literal["yes", "no"] | None = None
    """It happens only if somebody answered yes, or only if nobody did."""


Effect = tuple[Part, ...]


class Reading(Struct, frozen=True):
    effect: Effect
    notes: tuple[str, ...] = ()
    """How words were taken that might have meant something else."""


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
    Phrase("discard-hand", "WHO discard their hand", "Every card in it goes.", most=1),
    Phrase(
        "salvage", "take the top discard", "Passing over any card that can do this.", ("you",), 1
    ),
    Phrase("lose-turn", "WHO lose N turns", "They sit out their next turns, but still fight."),
    Phrase("gain-turn", "WHO gain N turns", "They go again when their turn ends."),
    Phrase("lose-point", "WHO lose N points", "A score can go below nothing.", most=99),
    Phrase("gain-point", "WHO gain N points", "No phobia stops this.", most=99),
    Phrase("lose-collectible", "WHO lose N collectibles", "They choose which to discard."),
    Phrase("remove-phobia", "WHO remove N phobias", "They discard their own phobias.", most=8),
    Phrase("take-card", "take N cards from WHO", "From each hand, at random.", _RIVALS),
    Phrase("take-collectible", "take N collectibles from WHO", "Each owner chooses.", _RIVALS),
    Phrase("take-point", "take N points from WHO", "From each, and never from you.", _RIVALS, 99),
    Phrase("give-card", "give N cards to WHO", "From your hand, at random.", _RIVALS),
    Phrase("give-collectible", "give N collectibles to WHO", "You choose which.", _RIVALS),
    Phrase("give-phobia", "give N phobias to WHO", "Your phobias become theirs.", _RIVALS, 8),
    Phrase("swap-cards", "swap N cards with WHO", "At random, both at once.", SINGLED_OUT),
    Phrase("swap-hands", "swap hands with WHO", "You trade all your cards.", SINGLED_OUT, 1),
    Phrase("see-hand", "look at the hand of WHO", "Nobody else sees it.", _RIVALS, 1),
    Phrase("show-hand", "WHO show their hand", "The whole table sees it.", most=1),
    Phrase("pass-cards", "everyone passes N cards to WHO", "All at once, at random.", _ROUND),
    Phrase("pass-hands", "everyone passes their hand to WHO", "All at once.", _ROUND, 1),
    Phrase("reverse", "reverse the direction of play", "Battles follow it too.", ("you",), 1),
    Phrase("ask", "ask WHO “QUESTION”", "They answer yes or no, on their honour.", _ASKED, 1),
    Phrase("by-hand", "by hand", "You do what the text says, in up to three steps.", ("you",), 1),
    _battle("add", "add N to your roll", "Your total is that much higher.", most=99),
    _battle("extra-dice", "roll N extra dice", "They follow your own, criticals and all.", most=5),
    _battle("double", "double your roll", "Your dice count twice, before anything is added."),
    _battle("keep", "keep your collectible", "If you fall short, you set nothing aside."),
    _battle("unite", "all nerds unite", "Played before the first roll: everyone rolls as one."),
)
PHRASES = {phrase.verb: phrase for phrase in VOCABULARY}


def amount(effect: Effect, verb: Verb) -> int:
    """How much of one thing an effect does: 0 if it does not say so at all."""
    return sum([part.count for part in effect if part.verb == verb]) if effect else 0


def hangs_on_answer(part: Part) -> bool:
    return bool(part.only_if) or part.who in ("whoever says yes", "whoever says no")


def counted_twice(effect: Effect) -> list[str]:
    """A warning for each thing that befalls the card's player both alone and with everyone."""
    return [
        f"“Everyone” includes you, so “{_print_part(own)}” comes on top of “{_print_part(all_)}”. "
        "If it should not, write “everyone else”."
        for all_, own in permutations(effect, 2)
        if (all_.who, own.who) == ("everyone", "you")
        and all_.verb == own.verb
        and {all_.only_if, own.only_if} != {"yes", "no"}
    ]


def parse_effect(text: str) -> Effect:
    """What these words do. Blank ones do nothing: the card's text is only shown."""
    return read_effect(text).effect


@lru_cache(maxsize=4096)
def read_effect(text: str) -> Reading:
    if len(text) > MAX_LENGTH:
        raise BadInput(f"This has {len(text):,} characters, and the most is {MAX_LENGTH}.")
    parts = [_plain_part(clause) for clause in text.split("; ") if clause]
    if all(parts):
        reading = Reading(tuple(filter(None, parts)))
    else:
        # Stored decks are in the plain form, so few processes need the parser.
        from .grammar import read

        reading = read(text)
    _check(reading.effect)
    return Reading(reading.effect, (*counted_twice(reading.effect), *reading.notes))


def print_effect(effect: Effect, you: str = "", target: str = "") -> str:
    """The plain form or, given the names of the card's player and its target, a report.

    >>> print_effect((Part("gain-turn"), Part("take-card", 2, "target")), "Ben", "Ada")
    'Ben gains 1 turn; Ben takes 2 cards from Ada'
    """
    return "; ".join([_print_part(part, you, target) for part in effect])


def _print_part(part: Part, you: str = "", target: str = "") -> str:
    words = PHRASES[part.verb].pattern.split()
    if you and part.question and part.who == "you":
        return f"{you} is asked “{part.question}”"
    if you and words[0] not in ("WHO", "everyone", "all", "by"):
        words.insert(0, "YOU")
    plural = part.who in ("others", "leaders", "your neighbours") or (part.who == "you" and not you)
    if words[0] == "YOU" or (words[0] == "WHO" and not plural):
        words[1] += "s"
    if part.count == 1 and "N" in words:
        noun = words.index("N") + 1
        words[noun] = words[noun].removesuffix("s")
        words[-1] = words[-1].replace("dice", "die")
    names = {"you": you or ("yourself" if part.question else "you"), "target": target or "target"}
    slots = {"N": str(part.count), "YOU": you, "“QUESTION”": f"“{part.question}”"}
    slots["WHO"] = names.get(part.who, part.who.replace("your", f"{you}'s" if you else "your"))
    if you:
        slots["your"] = "their"
    elif part.who == "you":
        slots["their"] = "your"
    plain = " ".join([slots.get(word, word) for word in words])
    return f"if {part.only_if}, {plain}" if part.only_if else plain


def _plain_part(clause: str) -> Part | None:
    digits = re.search("[1-9][0-9]*", clause)
    count = int(digits[0]) if digits else 1
    part = _plain_parts().get(clause.replace(str(count), str(min(count, 2))))
    return part and structs.replace(part, count=count)


@cache
def _plain_parts() -> dict[str, Part]:
    """Every phrase that can be made, in the singular and the plural."""
    phrases = [phrase for phrase in VOCABULARY if phrase.verb != "ask"]
    parts = (Part(p.verb, count, who) for p in phrases for who in p.who for count in (1, 2))
    return {_print_part(part): part for part in parts}


def _check(effect: Effect) -> None:
    questions = [part for part in effect if part.question]
    if (count := len(effect) - len(questions)) > MAX_PARTS:
        raise BadInput(
            f"An effect has at most {MAX_PARTS} parts, and this one has {count}. "
            "Shorten it, or make the effect “by hand”."
        )
    for part in effect:
        most = PHRASES[part.verb].most
        if not 1 <= part.count <= most:
            raise BadInput(f"The number in “{_print_part(part)}” must be from 1 to {most}.")
        if part.verb in ("unite", "by-hand") and (len(effect) > 1 or part.only_if):
            raise BadInput(f"“{PHRASES[part.verb].pattern}” must be a card's whole effect.")
    if len(questions) + any(part.who == "anyone in red" for part in effect) > 1:
        raise BadInput("A card asks one question at most. For more, make its effect “by hand”.")
    if bool(questions) != any(map(hangs_on_answer, effect)):
        raise BadInput(
            "A question and what follows from its answer go together: "
            "“Do you have a pet? If so, draw a card.” Or make the effect “by hand”."
        )
    if len(print_effect(effect)) > MAX_LENGTH:
        raise BadInput(f"Written out in full, this passes {MAX_LENGTH} characters. Shorten it.")

"""From a parsed effect to its parts: who each clause is about, and which phrase it is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, cast

from lark import Token, Tree
from msgspec import Struct, structs

from ..effects import ONE_RIVAL, PHRASES, Part, Reading, Verb, print_effect
from .words import UnclearError, terms_of

Node = Tree[Token]

_ALONE: dict[str, dict[str, Verb]] = {
    "draw": {"card": "draw"},
    "take": {"card": "draw", "turn": "gain-turn"},
    "gain": {
        "card": "draw",
        "turn": "gain-turn",
        "point": "gain-point",
        "": "add",
        "die": "extra-dice",
        "extra die": "extra-dice",
    },
    "discard": {
        "card": "discard",
        "hand": "discard-hand",
        "point": "lose-point",
        "collectible": "lose-collectible",
        "phobia": "remove-phobia",
    },
    "play": {"turn": "gain-turn"},
    "deal": {"damage": "add"},
    "show": {"hand": "show-hand"},
    "roll": {"extra die": "extra-dice"},
    "keep": {"collectible": "keep"},
    "reverse": {"direction": "reverse", "": "reverse"},
    "swap": {"direction": "reverse"},
}
"""What a verb and a noun come to when they concern one player."""
_ALONE["lose"] = _ALONE["discard"] | {"turn": "lose-turn"}

_AT_RANDOM = "Nobody chooses the cards: they leave a hand at random."
_CATCHES: dict[Verb, str] = {
    **dict.fromkeys(cast("list[Verb]", ["discard", "give-card", "pass-cards"]), _AT_RANDOM),
    "take-card": _AT_RANDOM,
    "take-collectible": "The owner chooses which collectible is taken.",
    "lose-collectible": "The owner chooses which collectible is lost.",
    "salvage": "It is always the top discard that is taken.",
    "ask": "The question is answered on honour, and by bots at random.",
}
"""What a designer who has not read the vocabulary may not expect."""


class Clause(Struct):
    """Who does what. The parties may be places, such as the pile, or "they"."""

    verb: str
    noun: str = ""
    count: int | None = 1
    """None is all of them."""
    subject: str = "you"
    source: str = ""
    to: str = ""


class Reader:
    """Reads one effect from left to right, remembering whom it has been about."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.parts: list[Part] = []
        self.notes: list[str] = []
        self.subjects = ["you"]
        self.they = self.noun = ""
        self.chosen = False
        self.only_if: Literal["yes", "no"] | None = None

    def read(self, tree: Node) -> Reading:
        for sentence in _nodes(tree):
            self.only_if, latest, opening = None, len(self.parts), True
            for step in _nodes(sentence):
                if step.data == "clause":
                    latest = len(self.parts)
                    self._clause(step, opening)
                    opening = False
                else:
                    self._frame(step, latest)
        if self.chosen and not any(part.who == "target" for part in self.parts):
            raise UnclearError("A player is chosen, and nothing happens to them.")
        if any(term == "may" for term in terms_of(self.text)):
            self.notes.append("Nobody is asked whether, or how many: it happens in full.")
        effect = tuple(sorted(self.parts, key=lambda part: part.verb != "ask"))
        self.notes += [_CATCHES[part.verb] for part in effect if part.verb in _CATCHES]
        plain = self.text == print_effect(effect)
        return Reading(effect, () if plain else tuple(dict.fromkeys(self.notes)))

    def _frame(self, step: Node, latest: int) -> None:
        """What stands around the clauses. `latest` is where the last one's parts begin."""
        first, last = cast("Token", step.children[0]), cast("Token", step.children[-1])
        match step.data:
            case "choice":
                self._who(first)
            case "purpose":
                self.notes.append("What follows “to” happens even if what comes before it cannot.")
            case "question":
                unnamed = "everyone" if re.match(r"(?i)\s*who\b", last) else "you"
                self._ask(unnamed if first is last else self._who(first), last)
            case "condition" if first.type == "ANSWER":
                self.only_if = "yes" if first == "yes" else "no"
            case _:
                about_them = re.match(r"(?i)(they|their|he|she|that player|(the )?target)\b", first)
                self._ask(self.they * (self.they in ONE_RIVAL) if about_them else "you", first)
                if step.data == "condition":
                    self.only_if = "yes"
                else:
                    self.parts[latest:] = [_if("yes", part) for part in self.parts[latest:]]

    def _ask(self, who: str, words: str) -> None:
        question = " ".join(re.sub('[“”"]', "'", words).split()).rstrip("?.")
        if who not in PHRASES["ask"].who or not question:
            raise UnclearError(f"It is not clear who is asked “{question[:60]}”.")
        self.parts.append(Part("ask", 1, who, f"{question[0].upper()}{question[1:]}?"))
        if who in ("everyone", "others"):
            self.they = "whoever says yes"

    def _who(self, term: Token) -> str:
        who = str(term)
        if term.type == "SUCH":
            self._ask("everyone", term)
            who = "whoever says yes"
        elif who == "someone":
            if self.chosen:
                raise UnclearError("A card has one chosen player. Call them “they” or “them”.")
            who, self.chosen = "target", True
        elif who == "rest":
            rest = {"you": "others", "whoever says yes": "whoever says no"}
            if len(self.subjects) > 1 or self.subjects[0] not in rest:
                raise UnclearError("“Everyone else” can only be all but whoever plays the card.")
            who = rest[self.subjects[0]]
        if who not in ("you", "they", "pile", "discards", "roll", "monster"):
            self.they = who
        return who

    def _clause(self, node: Node, opening: bool) -> None:
        """A clause that names nobody goes on with the last one's subject, if they could do it."""
        words, they = self.text[node.meta.start_pos : node.meta.end_pos], self.they
        named = [self._who(term) for each in _nodes(node, "subject") for term in _terms(each)]
        named = [they if who == "they" else who for who in named]
        clauses, before = list(self._clauses(node, words)), self.subjects
        if they and not named and any(map(_takes_from_nowhere, clauses)):
            raise UnclearError(f"“{words[:60]}” does not say from whom. From the pile, say “draw”.")
        for subjects in [named] if named else [["you"]] if opening else [before, ["you"]]:
            with suppress(LookupError):
                parts = [part for clause in clauses for part in self._parts(clause, subjects)]
                break
        else:
            raise UnclearError(f"“{words[:60]}” is not something that the vocabulary can do.")
        self.parts += [_if(self.only_if, part) for part in parts]
        self.subjects = ["you"] if subjects == ["monster"] else subjects
        # "Target draws a card and loses a turn" leaves no doubt, as "and lose a turn" does.
        agrees = subjects == before and re.match(r"\w+[^s]s\b|\w+sses\b", words)
        if not named and before != ["you"] and not agrees:
            self.notes.append(
                f"“{words}” names nobody, and is read as “{print_effect((*parts,))}”."
            )

    def _clauses(self, node: Node, words: str) -> Iterator[Clause]:
        """One for each thing that the verb is done to."""
        verb = next(term for term in _terms(node) if term.type in ("VERB", "IDIOM"))
        clause = Clause(str(verb), "idiom" if verb.type == "IDIOM" else "")
        for link in _nodes(node, "link"):
            terms = list(link.scan_values(lambda _: True))
            role = "source" if terms[0] == "from" else "to"
            party = next(term for term in terms if term.type != "PREPOSITION")
            within = terms[-1] if terms[-1].type == "NOUN" else "hand"
            if getattr(clause, role) or within not in ("hand", "collection", "hp"):
                raise UnclearError(f"“{words[:60]}” is not something that the vocabulary can do.")
            setattr(clause, role, self._who(party))
        for amount in _nodes(node, "amount"):
            clause.count = _count(_terms(amount)[0])
        things = list(node.find_data("thing"))
        for thing in things:
            yield self._about(thing, structs.replace(clause), words)
        if not things:
            yield clause

    def _about(self, thing: Node, clause: Clause, words: str) -> Clause:
        terms = {term.type: term for term in _terms(thing)}
        if noun := terms.get("NOUN"):
            clause.noun = self.noun = str(noun)
            if self.text[: noun.end_pos].lower().endswith("s") and clause.count == 1:
                clause.count = None
        else:  # "draw two", "add 5", "and everyone else loses 1"
            earlier = self.noun or "card" * (clause.verb == "discard")
            clause.noun = (
                "card" if clause.verb == "draw" else "" if clause.to == "roll" else earlier
            )
        if "NUMBER" in terms:
            clause.count = _count(terms["NUMBER"])
        for owner in _nodes(thing, "owner", "of"):
            if clause.source:
                raise UnclearError(f"“{words[:60]}” is not something that the vocabulary can do.")
            clause.source = self._who(_terms(owner)[0])
        return clause

    def _parts(self, clause: Clause, subjects: list[str]) -> Iterator[Part]:
        if clause.verb == "swap" and len(subjects) == 2 and not clause.to:
            clause, subjects = (
                Clause("swap", clause.noun, clause.count, to=subjects[1]),
                subjects[:1],
            )
        for subject in subjects:
            bound = structs.replace(clause, subject=subject)
            for role in "source", "to":
                if getattr(bound, role) == "they":
                    setattr(bound, role, self.they or "nobody" if subject == "you" else subject)
            if clause.verb in ("steal", "swap") and not (clause.source or clause.to):
                bound = _on_target(bound)
            yield from _phrases(bound)


def _takes_from_nowhere(clause: Clause) -> bool:
    return (clause.verb, clause.noun, clause.source) == ("take", "card", "")


def _on_target(clause: Clause) -> Clause:
    if clause.noun == "direction":
        return clause
    return structs.replace(clause, **{"to" if clause.verb == "swap" else "source": "target"})


def _phrases(clause: Clause) -> list[Part]:
    """Raises `LookupError` if the vocabulary has none."""
    if clause.count is None and clause.noun in ("card", "hand"):
        clause = structs.replace(clause, noun="hand", count=1)
    verb, noun, count, subject, source, to = structs.astuple(clause)
    match verb, noun, source, to:
        case "nothing", "idiom", _, _:
            return []
        case _, "idiom", "", "":
            return [_part(verb, 1, subject)]
        case ("gain", "" | "point" | "damage", "", "roll") | ("deal", "damage", "", "monster"):
            return [_part("add", count, subject)]
        case "lose" | "discard", "hp", "" | "monster", "" if "monster" in (subject, source):
            return [_part("add", count, "you")]
        case "double", "", "", "roll":
            return [_part("double", count, subject)]
        case "draw" | "take", "card", "pile" | "discards", "":
            return [_part("draw" if source == "pile" else "salvage", count, subject)]
        case "discard" | "lose", _, _, "" if subject in ("you", source or subject):
            return [_part(_ALONE[verb][noun], count, source or subject)]
        case _, _, _, "" if not source or (source == subject and noun != "card"):
            return [_part(_ALONE[verb][noun], count, subject)]
    return _between_players(clause)


def _between_players(clause: Clause) -> list[Part]:
    verb, noun, count, subject, source, to = structs.astuple(clause)
    own = source in ("", subject)
    match verb, noun, to:
        case "lose", "", _ if subject == "you":  # "skip the next player"
            return [_part("lose-turn", count, to)]
        case "see", "hand", "" if subject == "you":
            return [_part("see-hand", count, source)]
        case "show", "hand", "you" | "everyone" if own:
            return [_part("see-hand" if to == "you" else "show-hand", count, subject)]
        case "swap", "hand", _ if own and "you" in (subject, to):
            return [_part("swap-hands", count, subject if to == "you" else to)]
        case "pass", "hand", _ if subject == "you" and not source:  # "pass hands to the left"
            return [_part("pass-hands", count, to)]
        case "give" | "pass" | "lose", _, _ if own:
            return _handed(noun, count, subject, to)
        case "take" | "steal" | "draw" | "gain", _, "" if not own:
            return _handed(noun, count, source, subject)
    raise LookupError


def _handed(noun: str, count: int | None, giver: str, taker: str) -> list[Part]:
    if giver == "everyone" and taker != "you":
        return [_part(f"pass-{noun}s", count, taker)]
    if taker != "you":
        return [_part(f"give-{noun}" if giver == "you" else "", count, taker)]
    if noun == "point" and giver in ONE_RIVAL:
        return [_part("lose-point", count, giver), _part("gain-point", count, taker)]
    return [_part(f"take-{noun}", count, "others" if giver == "everyone" else giver)]


def _part(verb: str, count: int | None, who: str) -> Part:
    phrase = PHRASES[cast("Verb", verb)]
    if who not in phrase.who:
        who = {"the left": "the player on your left", "the right": "the player on your right"}[who]
    if who not in phrase.who or (count is None and "phobia" not in verb and phrase.most > 1):
        raise LookupError
    return Part(phrase.verb, phrase.most if count is None else count, who)


def _if(answer: Literal["yes", "no"] | None, part: Part) -> Part:
    return part if part.verb == "ask" else structs.replace(part, only_if=answer)


def _count(term: Token) -> int | None:
    return None if term == "all" else int(term)


def _nodes(node: Node, *kinds: str) -> list[Node]:
    return [c for c in node.children if isinstance(c, Tree) and (not kinds or c.data in kinds)]


def _terms(node: Node) -> list[Any]:
    return [child for child in node.children if isinstance(child, Token)]

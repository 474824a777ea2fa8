"""From a parsed effect to its parts: who each clause is about, and when it applies."""

import re
from collections.abc import Iterator
from typing import Any, Literal, cast

from lark import Token, Tree
from msgspec import structs

from ..effects import ONE_RIVAL, PHRASES, Part, Reading, hangs_on_answer, print_effect
from .clauses import BetweenOthersError, Clause, parts_of
from .words import UnclearError, terms_of

Node = Tree[Token]

_NEEDS = {"steal": "source", "swap": "to", "give": "to"}
"""Verbs that mean a target if they name nobody, and nobody else has come up."""
_AT_RANDOM = "Nobody chooses the cards: they leave a hand at random."
_ONLY_YOURS = ": it moves things only to or from whoever plays the card"
_CATCHES = {
    **dict.fromkeys(["discard", "take-card", "give-card", "swap-cards", "pass-cards"], _AT_RANDOM),
    "take-collectible": "The owner chooses which collectible is taken.",
    "take-point": "Points come from each player who is meant, and never from you.",
    "lose-collectible": "The owner chooses which collectible is lost.",
    "pass-hands": "Every player's hand is passed.",
    "salvage": "It is always the top discard that is taken.",
    "ask": "The question is answered on honour, and by bots at random.",
}
"""What a designer who has not read the vocabulary may not expect."""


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
        if self.parts and self.parts[0].question and not any(map(hangs_on_answer, self.parts)):
            self.parts = [_if("yes", part) for part in self.parts]
            self.notes.append("What follows the question happens only on a yes.")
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
                unnamed = "everyone" if re.match("(?i)any(one|body)", first) else "you"
                self._ask(self.they * (self.they in ONE_RIVAL) if about_them else unnamed, first)
                if step.data == "condition":
                    self.only_if = "yes"
                else:
                    self.parts[latest:] = [_if("yes", part) for part in self.parts[latest:]]

    def _ask(self, who: str, words: str) -> None:
        question = " ".join(re.sub('[“”"]', "'", words).split()).rstrip("?.")
        if who not in PHRASES["ask"].who or not question:
            raise UnclearError(f"It is not clear who is asked “{question}”.")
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
        for stranded in _nodes(node, "stranded"):
            if not any(term.type == "SO_AS_TO" for term in _terms(node)):
                raise _beyond_us(words)
            role = "source" if _terms(stranded)[0] == "from" else "to"
            clauses, named = [structs.replace(c, **{role: named[0]}) for c in clauses], ["you"]
        if they and not named and any(map(_takes_from_nowhere, clauses)):
            raise UnclearError(f"“{words}” does not say from whom. From the pile, say “draw”.")
        why = ""
        for subjects in [named] if named else [["you"]] if opening else [before, ["you"]]:
            try:
                parts = [part for clause in clauses for part in self._parts(clause, subjects)]
                break
            except LookupError as error:
                why = _ONLY_YOURS * isinstance(error, BetweenOthersError)
        else:
            raise _beyond_us(words, why)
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
                raise _beyond_us(words)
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
            drawn = clause.verb == "draw" or (clause.verb == "discard" and not self.noun)
            clause.noun = "card" if drawn else "" if clause.to == "roll" else self.noun
        if "NUMBER" in terms:
            clause.count = _count(terms["NUMBER"])
        for owner in _nodes(thing, "owner", "of"):
            if clause.source:
                raise _beyond_us(words)
            clause.source = self._who(_terms(owner)[0])
        return clause

    def _parts(self, clause: Clause, subjects: list[str]) -> Iterator[Part]:
        if clause.verb == "swap" and len(subjects) == 2 and not clause.to:
            clause = Clause("swap", clause.noun, clause.count, to=subjects[1])
            subjects = subjects[:1]
        for subject in subjects:
            bound = structs.replace(clause, subject=subject)
            for role in "source", "to":
                if getattr(bound, role) == "they":
                    setattr(bound, role, self.they or "nobody" if subject == "you" else subject)
            if clause.noun != "direction" and (role := _NEEDS.get(clause.verb, "")):
                unnamed = "target" if self.they in ("", "target") else "nobody"
                setattr(bound, role, getattr(bound, role) or unnamed)
            yield from parts_of(bound)


def _beyond_us(words: str, why: str = "") -> UnclearError:
    return UnclearError(f"“{words}” is not something that the game can do by itself{why}.")


def _takes_from_nowhere(clause: Clause) -> bool:
    return (clause.verb, clause.noun, clause.source) == ("take", "card", "")


def _if(answer: Literal["yes", "no"] | None, part: Part) -> Part:
    return part if part.verb == "ask" else structs.replace(part, only_if=answer)


def _count(term: Token) -> int | None:
    return None if term == "all" else int(term)


def _nodes(node: Node, *kinds: str) -> list[Node]:
    return [c for c in node.children if isinstance(c, Tree) and (not kinds or c.data in kinds)]


def _terms(node: Node) -> list[Any]:
    return [child for child in node.children if isinstance(child, Token)]

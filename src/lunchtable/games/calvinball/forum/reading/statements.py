"""A line's scores, positions and rolls. Each is a clause, and all of a clause has to make sense."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from ...rules.dice import TAILS
from ...rules.field import BOOGY_GOAL, CENTRE, line_name
from .marks import Claim, Mark, Weight
from .rollers import FIVE, is_linked, read_rolls
from .tokens import Token, left_over, phrase, shape

_COUNT = "number (plus number number | arrow number (?!number))?"  # 1, 0+1=1, 0 -> 1
_GOALS = f"(?> {_COUNT} ) (?!qs|line)"
_LEADS = "(ahead|behind)"
_NAMED_SCORE = f"""
    ( side {_GOALS} side {_GOALS}            # Calvin 1, Hobbes 0
    | side {_GOALS} {_GOALS} side            # Calvin 1-0 Hobbes
    | {_GOALS} side {_GOALS} side            # 1 Calvin, 0 Hobbes
    ) ( side {_LEADS} )?
    | side {_LEADS}? side? {_GOALS} {_GOALS} {_LEADS}?             # Calvin leads 1-0
    | {_GOALS} {_GOALS} stop? {_LEADS}? side side? {_LEADS}?       # 0-1 (Hobbes-Calvin)
"""
_NAMED_PLACE = f"""
      number (qs|line)? (past|was) middle end?                     # 5 Qs past midfield
    | end line? (?> {_COUNT} ) (?!qs) line*                        # the Oogy 20-Q line
    | number (line* was? | qs was) end (?!number) line?            # 20Q (Oogy)
    | middle line? | number line+ | (?<=ball) number (?=stop|$)
"""
_SCORE, _PLACE, _COUNTED = phrase(_NAMED_SCORE), phrase(_NAMED_PLACE), phrase(_COUNT)
# Under a heading, less has to be said.
_HEADED_SCORE = phrase(f"{_NAMED_SCORE} | {_GOALS} {_GOALS} | number each")
_HEADED_PLACE = phrase(f"end number qs | number qs end | {_NAMED_PLACE} | centre line? | number")
_OPENING = phrase(
    f"""(?P<ROLLS> rolls (?!end|middle) (number{{3}} end side)? | (?!number{{4}}) {FIVE}
            | number? (label|die) (number|end|side)? | coin | face )
      | (?P<SCORE> was? score | {_NAMED_SCORE} )
      | (?P<BALL> was? ball+ (?!stop|label|die|$) | {_NAMED_PLACE} )
      | stop (?= [^stop]{{0,40}} word ) (?! [^stop]{{1,4}} number stop? $ )"""
)
_HEADING, _NUMBER_FIRST = phrase("was? (score|ball+)"), phrase("number (label|die)")
_HEADED = re.compile(r"\s*+(?:(?:is|now)\s*+){0,2}(?:[:=@(]|[-–—]\s)")
_BECOMES = re.compile(r"\b(?:now|to)\b")
_AT_REST = re.compile(r"now|back|still|reset|rests|stops|stays|remains|lands|ends|returns|should")
_UNDERSTOOD = ("was", "not", "toward", "arrow", "stop")

_Kind = Literal["score", "ball"]
_Reading = tuple[tuple[Any, ...], str]  # the meanings, and any doubt


def read_clauses(tokens: list[Token]) -> Iterator[Mark]:
    all_known = not any(token.kind == "word" or "?" in token.text for token in tokens)
    for topic, start, end in _clauses(tokens):
        if topic == "ROLLS":
            yield from read_rolls(tokens[start:end])
        elif topic:
            kind: _Kind = "score" if topic == "SCORE" else "ball"
            goes_on = [token.kind for token in tokens[end : end + 2]] == ["stop", "side"]
            yield from _claims(kind, tokens[start:end], all_known, goes_on)


def _clauses(tokens: list[Token]) -> Iterator[tuple[str | None, int, int]]:
    """One ends with a change of topic, at a heading, or before a sentence of prose."""
    kinds, topic, start = shape(tokens), None, 0
    for found in _OPENING.finditer(kinds):
        at, opened = found.start(), found.lastgroup
        if _NUMBER_FIRST.match(kinds, at) and not is_linked(tokens[at + 1]):
            at += 1  # in "Ball: 30, action 5", the 30 is no roll
        if _HEADING.match(kinds, at) or not opened or topic not in (None, opened):
            yield topic, start, at
            start = at
        topic = opened
    yield topic, start, len(tokens)


def _claims(kind: _Kind, clause: list[Token], all_known: bool, goes_on: bool) -> list[Claim]:
    kinds, is_score = shape(clause), kind == "score"
    body = heading.end() if (heading := _HEADING.match(kinds)) else 0
    if body and clause[0].kind == "was":
        return []  # "Previous score:" is how things stood before the play
    headed = body and (body in (2, len(clause)) or all_known or _HEADED.match(clause[body].gap))
    named, unnamed = (_SCORE, _HEADED_SCORE) if is_score else (_PLACE, _HEADED_PLACE)
    found = list((unnamed if headed or (body and is_score) else named).finditer(kinds, body))
    claims = [_claim(kind, clause[slice(*f.span())]) for f in found if _holds(clause, f, found)]
    used = {*range(body), *[at for f in found for at in range(*f.span())]}
    used |= {at + 1 for at, token in enumerate(clause) if token.kind == "toward" and not is_score}
    spare = [t for at, t in enumerate(clause) if at not in used and t.kind not in _UNDERSTOOD]
    unread = Claim(kind, span=(clause[0].span[0], clause[-1].span[1]), doubt=left_over(spare))
    if not claims:
        doubt = "does not give each side's goals" if is_score else "names no line of the field"
        return [replace(unread, doubt=doubt, weight=Weight.MENTION)] if headed else []
    if headed and spare:
        return [unread]
    if headed or (all_known and not spare):  # "Oogy 20 (10 Qs from midfield)" says one thing twice
        if len(claims) > 1 and not set.intersection(*[set(claim.meanings) for claim in claims]):
            return [replace(unread, doubt=f"names more than one {'score' if is_score else 'line'}")]
        return [min(claims, key=lambda claim: bool(claim.doubt))]
    # In a story any words may come before, but "just past Oogy 20 or 21" is no position.
    odd = [t for t in spare if t.kind == "number" and t.span > claims[0].span]
    odd += [t for t in spare if t.kind in (("ahead", "behind") if is_score else ("past",))]
    at_rest = _AT_REST.search(clause[found[0].start()].gap) or (body and not goes_on)
    ends_there = at_rest and len(claims) == 1 and found[-1].end() >= len(clause) - 1
    is_sentence = body if is_score else ends_there and (body or not spare)
    claims = [replace(unread, doubt=left_over(odd))] if odd else claims
    return [replace(c, weight=Weight.SENTENCE if is_sentence else Weight.MENTION) for c in claims]


def _holds(clause: list[Token], found: re.Match[str], every: list[re.Match[str]]) -> bool:
    """Not “was Oogy 3” or “not Oogy 3”, nor the first of “Oogy 3 → Oogy 20”."""
    if found.start() and clause[found.start() - 1].kind in ("was", "not", "toward"):
        return False
    after = None if found is every[-1] else clause[found.end()]
    return not (after and (after.kind == "arrow" or _BECOMES.search(after.gap)))


def _claim(kind: _Kind, tokens: list[Token]) -> Claim:
    span, counts = (tokens[0].span[0], tokens[-1].span[1]), []
    for found in _COUNTED.finditer(shape(tokens)):
        start, *then = tokens[slice(*found.span())]
        if len(then) == 3 and start.value + int(f"{then[0].text}{then[1].value}") != then[2].value:
            return Claim(kind, span=span, doubt="does not add up")
        counts.append([start, *then][-1].value)
    meanings, doubt = (_score if kind == "score" else _ball)(tokens, counts)
    return Claim(kind, meanings, span=span, doubt=doubt)


def _score(tokens: list[Token], goals: list[int]) -> _Reading:
    sides = [token.value == TAILS for token in tokens if token.kind == "side"]
    lead = next((token.kind for token in tokens if token.kind in ("ahead", "behind")), "")
    goals *= 2 if tokens[-1].kind == "each" else 1
    if len(sides) > 2:  # "Calvin 1, Hobbes 0, Calvin leads"
        own, other = goals if sides[2] == sides[0] else goals[::-1]
        if own == other or (own > other) != (lead == "ahead"):
            return (), "is at odds with who is said to lead"
    elif lead:
        goals.sort(reverse=lead == "ahead")
    unclear = sides and not lead and goals[0] < goals[1]  # "1-2 Calvin"
    if sides[0] == sides[1] if len(sides) > 1 else unclear:
        return (), "does not say which side has which"
    calvin, hobbes = goals[::-1] if sides and not sides[0] else goals
    doubt = "names neither side, so Calvin is taken to come first"
    return ((calvin, hobbes),), "" if sides or calvin == hobbes else doubt


def _ball(tokens: list[Token], counts: list[int]) -> _Reading:
    end = next((token for token in tokens if token.kind == "end"), None)
    if end and end is not tokens[0] and re.search(r"\bto\b", end.gap):
        return (), "could be how far it went, or where it is"
    from_middle = any(token.kind in ("middle", "centre") for token in tokens)
    if not 0 <= (qs := CENTRE - sum(counts) if from_middle else counts[0]) <= BOOGY_GOAL:
        return (), f"says {counts[0]}, which is off the field"
    if not end and qs != CENTRE:
        doubt = f"says {counts[0]}, but not whether that is on the Oogy side or the Boogy side"
        return (qs, BOOGY_GOAL - qs), doubt
    place = BOOGY_GOAL - qs if end and end.value == TAILS else qs
    return (place,), f"counts past the middle, so it is taken as {line_name(place)}" * (qs > CENTRE)

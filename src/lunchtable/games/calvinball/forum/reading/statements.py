"""A line's scores, positions and rolls. Each is a clause, and all of a clause has to make sense."""

import re
from collections.abc import Iterator

from msgspec import structs

from ...rules.dice import TAILS
from ...rules.field import BOOGY_GOAL, CENTRE, line_name
from .marks import Ball, Mark, Score, Weight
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
    | middle line? | number line+
"""
_SCORE, _PLACE, _COUNTED = phrase(_NAMED_SCORE), phrase(_NAMED_PLACE), phrase(_COUNT)
# Under a heading, less has to be said.
_HEADED_SCORE = phrase(f"{_NAMED_SCORE} | {_GOALS} {_GOALS} | number each")
_HEADED_PLACE = phrase(f"end number qs | number qs end | {_NAMED_PLACE} | centre line? | number")
_OPENING = phrase(
    f"""(?P<ROLLS> rolls (?!end|middle) (number{{3}} end side)? | (?!number{{4}}) {FIVE}
            | number? (label|die) (number|end|side)? | coin | face )
      | (?P<SCORE> was? score | {_NAMED_SCORE} )
      | (?P<BALL> was? ball+ (?!stop|label|die) | {_NAMED_PLACE} )
      | stop (?= [^stop]{{0,40}} word ) (?! [^stop]{{1,4}} number stop? $ )"""
)
_HEADING, _NUMBER_FIRST = phrase("was? (score|ball+)"), phrase("number (label|die)")
_HEADED = re.compile(r"\s*+(?:(?:is|now)\s*+){0,2}(?:[:=@(]|[-–—]\s)")
_BECOMES = re.compile(r"\b(?:now|to)\b")
_AT_REST = re.compile(r"now|back|still|reset|rests|stops|stays|remains|lands|ends|returns|should")
_UNDERSTOOD = ("was", "not", "arrow", "stop", "score", "ball")


def read_clauses(tokens: list[Token]) -> Iterator[Mark]:
    all_known = not any(token.kind == "word" or "?" in token.text for token in tokens)
    for topic, start, end in _clauses(tokens):
        if topic == "ROLLS":
            yield from read_rolls(tokens[start:end])
        elif topic:
            goes_on = [token.kind for token in tokens[end : end + 2]] == ["stop", "side"]
            yield from _claims(topic == "SCORE", tokens[start:end], all_known, goes_on)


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


def _claims(is_score: bool, clause: list[Token], all_known: bool, goes_on: bool) -> Iterator[Mark]:
    kinds = shape(clause)
    heading = _HEADING.match(kinds)
    body = heading.end() if heading else 0
    if body and clause[0].kind == "was":
        return  # "Previous score:" is how things stood before the play
    first = clause[body] if body < len(clause) else Token("stop", gap=":")
    headed = bool(body) and (body > 1 or all_known or bool(_HEADED.match(first.gap)))
    named, unnamed = (_SCORE, _HEADED_SCORE) if is_score else (_PLACE, _HEADED_PLACE)
    found = list((unnamed if headed or (body and is_score) else named).finditer(kinds, body))
    read = _score if is_score else _ball
    values = [read(clause[f.start() : f.end()]) for f in found if _holds_now(clause, f, found)]
    used = {at for f in found for at in range(*f.span())}
    spare = [t for at, t in enumerate(clause) if at not in used and t.kind not in _UNDERSTOOD]
    whole = clause[0].span[0], clause[-1].span[1]
    if headed and not values:
        doubt = "does not give each side's goals" if is_score else "names no line of the field"
        yield _unread(is_score, doubt, whole, Weight.MENTION)
    elif headed and spare:
        yield _unread(is_score, left_over(spare), whole, Weight.STATED)
    elif values and (headed or (all_known and not spare)):
        yield _agreed(values, whole)
    elif values:
        # In a story any words may come before, but "just past Oogy 20 or 21" is no position.
        odd = [t for t in spare if t.kind == "number" and t.span > values[0].span]
        odd += [t for t in spare if t.kind in (("ahead", "behind") if is_score else ("past",))]
        settled = _AT_REST.search(clause[found[0].start()].gap) or (body and not goes_on)
        ends_there = settled and len(values) == 1 and found[-1].end() >= len(clause) - 1
        is_sentence = body if is_score else ends_there and (body or not spare)
        weight = Weight.SENTENCE if is_sentence else Weight.MENTION
        for value in values:
            sure = structs.replace(value, weight=weight)
            yield _unread(is_score, left_over(odd), value.span, weight) if odd else sure


def _holds_now(clause: list[Token], found: re.Match[str], every: list[re.Match[str]]) -> bool:
    """Not “was Oogy 3” or “not Oogy 3”, nor the first of “Oogy 3 → Oogy 20”."""
    if found.start() and clause[found.start() - 1].kind in ("was", "not"):
        return False
    if found is every[-1]:
        return True
    after = clause[found.end()]
    return after.kind != "arrow" and not _BECOMES.search(after.gap)


def _agreed(values: list[Score | Ball], whole: tuple[int, int]) -> Score | Ball:
    """“Oogy 20 (10 Qs from midfield)” says one thing twice."""
    meanings: list[set[object]] = [
        set(v.places) if isinstance(v, Ball) else {v.goals} for v in values
    ]
    best, is_score = min(values, key=lambda v: bool(v.doubt)), isinstance(values[0], Score)
    if len(values) == 1 or set.intersection(*meanings):
        return best
    doubt = f"names more than one {'score' if is_score else 'line'}"
    return _unread(is_score, doubt, whole, Weight.STATED)


def _unread(is_score: bool, doubt: str, span: tuple[int, int], weight: Weight) -> Score | Ball:
    return structs.replace(
        Score(None) if is_score else Ball(()), doubt=doubt, span=span, weight=weight
    )


def _counts(tokens: list[Token]) -> list[int]:
    """The numbers, once sums and changes are worked out. A sum that is wrong leaves none."""
    counts = []
    for found in _COUNTED.finditer(shape(tokens)):
        first, *rest = tokens[found.start() : found.end()]
        if len(rest) == 3 and first.value + int(f"{rest[0].text}{rest[1].value}") != rest[2].value:
            return []
        counts.append([first, *rest][-1].value)
    return counts


def _score(tokens: list[Token]) -> Score | Ball:
    span, goals = (tokens[0].span[0], tokens[-1].span[1]), _counts(tokens)
    sides = [token.value == TAILS for token in tokens if token.kind == "side"]
    lead = next((token.kind for token in tokens if token.kind in ("ahead", "behind")), "")
    goals *= 2 if tokens[-1].kind == "each" else 1
    if len(goals) != 2 or (len(sides) > 1 and sides[0] == sides[1]):
        return Score(None, span=span, doubt="does not add up")
    if len(sides) > 2:  # "Calvin 1, Hobbes 0, Calvin leads"
        own, other = goals if sides[2] == sides[0] else goals[::-1]
        if own == other or (own > other) != (lead == "ahead"):
            return Score(None, span=span, doubt="is at odds with who is said to lead")
    elif lead:
        goals.sort(reverse=lead == "ahead")
    elif len(sides) == 1 and goals[0] < goals[1]:
        return Score(None, span=span, doubt="does not say which side has which")
    calvin, hobbes = goals[::-1] if sides and not sides[0] else goals
    doubt = "names neither side, so Calvin is taken to come first"
    return Score((calvin, hobbes), span=span, doubt="" if sides or calvin == hobbes else doubt)


def _ball(tokens: list[Token]) -> Score | Ball:
    span, counts = (tokens[0].span[0], tokens[-1].span[1]), _counts(tokens)
    end = next((token for token in tokens if token.kind == "end"), None)
    if any(token.kind in ("middle", "centre") for token in tokens):
        counts = [CENTRE - sum(counts)]
    if not counts:
        return Ball((), span=span, doubt="does not add up")
    if not 0 <= (qs := counts[0]) <= BOOGY_GOAL:
        return Ball((), span=span, doubt=f"says {qs}, which is off the field")
    if not end and qs != CENTRE:
        doubt = f"says {qs}, but not whether that is from the Oogy end or the Boogy end"
        return Ball((qs, BOOGY_GOAL - qs), span=span, doubt=doubt)
    place = BOOGY_GOAL - qs if end and end.value == TAILS else qs
    doubt = f"counts past the middle, so it is taken as {line_name(place)}" if qs > CENTRE else ""
    return Ball((place,), span=span, doubt=doubt)

"""The score and the ball's position, however people word them."""

import re
from collections.abc import Iterator

from ...rules.field import BOOGY_GOAL, CENTRE, line_name
from .marks import Ball, Score, Weight

_SPELLED = {
    word: count
    for count, words in enumerate(
        ["zero nil none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
    for word in words.split()
}
_GOALS = rf"(\d{{1,9}}+(?!\d|d\d| ?-?qs?\b)|(?:{'|'.join(_SPELLED)})\b)"
SIDE = r"(?<![a-z'])(calvins?|cal|hobbes|hobbs|hobbers?|[ch])(?![a-z])"
_HAS = r"(?:[^a-z0-9]|(?:has|have|is|at|on|with|now|still|s|score)\b){0,10}+"
_AND = r"(?:[^a-z0-9]|(?:and|to|vs?|versus|goals?|points?|pts?|team|the|for)\b){0,12}+"
_PAIR = rf"(?<![a-z0-9]){_GOALS} ?(?:[-–—:/,]|to) ?{_GOALS}"
_LEADS = r"(?:[^a-z0-9]|(?:leads?|leading|is|now|up|ahead|by|to|for|in|favou?r|of)\b){0,10}+"

# Each shape of a score, with the numbers of its groups: a side, its goals, the other side's goals.
_SCORES = [
    (re.compile(rf"{SIDE}{_HAS}{_GOALS}{_AND}{SIDE}{_HAS}{_GOALS}"), 1, 2, 4),
    (re.compile(rf"{SIDE}{_HAS}{_PAIR}{_AND}{SIDE}"), 1, 2, 3),
    (re.compile(rf"(?<![a-z0-9]){_GOALS}{_AND}{SIDE}{_AND}{_GOALS}{_AND}{SIDE}"), 2, 1, 3),
    (re.compile(rf"{SIDE}{_AND}{SIDE}{_HAS}{_PAIR}"), 1, 3, 4),
]
_LEADER = re.compile(rf"{SIDE}{_LEADS}{_PAIR}|{_PAIR}{_LEADS}{SIDE}")
_UNNAMED = re.compile(
    rf"(?:[^a-z0-9]|(?:is|now|still|tied|level|at)\b){{0,10}}+(?:{_PAIR}|{_GOALS}[- ](?:all|each))"
)
_SCORE_LABEL = re.compile(r"\bscores?(?:board)?\b( ?[:=])?")
_NAMES_SIDE = re.compile(SIDE)

_END = r"(b?oog(?:y|ie|ey))"
_YARDS = r"(\d{1,3}+)(?![\d/]|d\d|\.\d)"
_Q = r"[-–— ]{0,3}+(?:q|yards?|yd)\b"
_PLACE = re.compile(
    rf"""(?<![a-z0-9])(?:
        {_END}(?:'s)?(?:\ (?:side|end|half))?[-–—,:()\]\# ]{{0,3}}+(?:(?:at|on)\ )?(?:the\ )?
            (?:q[- ]?)?{_YARDS}(?!\ ?qs\b)(?:{_Q})?(?:[- ]line)?
      | {_YARDS}(?:{_Q}|\ ?qs(?=\ from))?(?:[- ]line)?[-–—,(\[ ]{{0,3}}+(?:(?:on|of|from|at|in)\ )?
            (?:the\ )?{_END}\b(?![-–— ]{{0,3}}+\d)(?:\ (?:side|end|half|goal))?\)?
      | (mid-?\ ?field|half-?\ ?way\ line|cent(?:er|re)\ (?:line|field|spot)
            |(?:cent(?:er|re)|middle)\ of\ the\ field)
      | {_YARDS}(?:{_Q}(?:[- ]line)?|[- ]line)
    )""",
    re.VERBOSE,
)
_SHORT_PLACE = re.compile(
    r"\W{0,6}+(?:(?:back|still|reset|now|at|on|to|the) )*+"
    rf"(?:([ob])[- ]?{_YARDS}|{_YARDS}(?! ?[a-z])|(cent(?:er|re)|middle|half-?way))"
)
_BALL_LABEL = re.compile(
    r"\b(?:calvin)?ball(?:'s)? (?:pos(?:ition)?|location)\b"
    r"|(?:^|(?<=[^a-z ])|(?<=[^a-z] ))(?:(?:new|current|final|the|field) )?"
    r"(?:(?:calvin)?ball|position|pos|location) ?(?:[:=@]|[-–—] )"
)
_BALL_IS = re.compile(
    r"ball(?:'s| is| (?:now )?(?:sits|rests|lies|stops|stays|remains|lands|ends|goes|returns))?"
    r"(?: (?:now|still|back|up|currently|again|reset))*+ (?:(?:on|at|to|in) )?(?:the )?$"
)
_SENTENCE_ENDS = re.compile(r"(?: now| again)? ?(?:[.!;,()]|$)")
_AT_REST = re.compile(r"now|back|still|reset|rests|stops|stays|remains|lands|ends|returns")
_AT_FIRST = re.compile(r"\b(?:start|begin|began|was)[^.!]*+$")
_STORY_GOES_ON = re.compile(r"\W{1,4}+(?:and |when |then )?(?:calvin|hobbes) [a-z]")
_NEXT_LABEL = re.compile(r"\b(?:score|action|rules?|distance|direction|possession|1?d\d)|\. ")
_FORMERLY = re.compile(r"\b(?:from|was|previously|not|towards?|for)(?: (?:on|at|the))*+ $")
_OUT_OF_DATE = re.compile(r"\b(?:previous|prev|old|last|former|starting|initial)\.? $")
_QS = re.compile(r"qs++\b")
_ARROW = re.compile(r"(?:[- ]line)? ?(?:-+>|=>|→|⇒|to\b)")
_WORD = re.compile(r"[a-z]{2,}+")
_BOOKKEEPING = {
    *("score", "ball", "position", "calvin", "hobbes", "the", "line", "is", "it", "at", "on"),
    *("to", "now", "still", "back", "new", "current", "match", "and", "so"),
}
_REACH = 100
_SHORT_LINE = 80


def find_scores(line: str) -> Iterator[tuple[int, Score]]:
    """The scores on a lower-case line, each with its place on the line."""
    named = list(_named_scores(line)) if _NAMES_SIDE.search(line) else []
    for found, goals in named:
        label = _SCORE_LABEL.search(line, max(0, found.start() - 24), found.start())
        if label and _is_out_of_date(line, label):
            weight = Weight.MENTION
        elif (label and label[1]) or _stands_alone(line, found):
            weight = Weight.STATED
        else:
            weight = Weight.SENTENCE if label else Weight.MENTION
        yield found.start(), Score(goals, weight=weight)
    if not named:
        for label in _SCORE_LABEL.finditer(line):
            if not _is_out_of_date(line, label) and (score := _unnamed_score(line, label)):
                yield label.start(), score


def find_balls(line: str) -> Iterator[tuple[int, Ball]]:
    """The lines of the field that a lower-case line names, each with its place on the line."""
    done = 0
    for label in _BALL_LABEL.finditer(line):
        if label.start() >= done and not _is_out_of_date(line, label):
            yield from _mentions(line, done, label.start())
            stop = _NEXT_LABEL.search(line, label.end() + 2, label.end() + _REACH)
            done = stop.start() if stop else label.end() + _REACH
            yield label.start(), _labelled_ball(line[label.end() : done])
    yield from _mentions(line, done, len(line))


def _is_out_of_date(line: str, label: re.Match[str]) -> bool:
    """“Previous score:” is how things stood before the play."""
    return bool(_OUT_OF_DATE.search(line, max(0, label.start() - 16), label.start()))


def _named_scores(line: str) -> Iterator[tuple[re.Match[str], tuple[int, int]]]:
    for pattern, side, own, other in _SCORES:
        matches = [
            found
            for found in pattern.finditer(line)
            if {name[0] for name in _NAMES_SIDE.findall(found[0])} == {"c", "h"}
        ]
        for found in matches:
            yield found, _in_order(found[side], _count(found[own]), _count(found[other]))
        if matches:
            return
    for found in _LEADER.finditer(line):
        name, *counts = found.group(1, 2, 3) if found[1] else found.group(6, 4, 5)
        yield found, _in_order(name, *sorted(map(_count, counts), reverse=True))


def _unnamed_score(line: str, label: re.Match[str]) -> Score | None:
    found = _UNNAMED.match(line, label.end())
    if not found:
        unread = Score(None, weight=Weight.MENTION, doubt="does not give each side's goals")
        return unread if label[1] and label.start() < 12 else None
    calvin, hobbes = _count(found[1] or found[3]), _count(found[2] or found[3])
    doubt = "" if calvin == hobbes else "names neither side, so Calvin is taken to come first"
    stated = label[1] or label.start() == 0
    return Score((calvin, hobbes), weight=Weight.STATED if stated else Weight.SENTENCE, doubt=doubt)


def _in_order(side: str, own: int, other: int) -> tuple[int, int]:
    return (own, other) if side[0] == "c" else (other, own)


def _count(goals: str) -> int:
    return int(goals) if goals.isdecimal() else _SPELLED[goals]


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    """Whether nothing but other bookkeeping shares the line, and it is no question."""
    if len(line) > _SHORT_LINE + len(found[0]) or "?" in line:
        return False
    rest = _PLACE.sub("", f"{line[: found.start()]} {line[found.end() :]}")
    return set(_WORD.findall(rest)) <= _BOOKKEEPING


def _mentions(line: str, start: int, end: int) -> Iterator[tuple[int, Ball]]:
    for found in _PLACE.finditer(line, start, end):
        said = _BALL_IS.search(line, max(0, found.start() - 50), found.start())
        if _stands_alone(line, found):
            weight = Weight.STATED
        elif said and _is_where_it_ends(line, said, found):
            weight = Weight.SENTENCE
        else:
            weight = Weight.MENTION
        yield found.start(), _ball(found, weight)


def _is_where_it_ends(line: str, said: re.Match[str], place: re.Match[str]) -> bool:
    """A story also says where the ball is before the play, and then goes on."""
    if not _SENTENCE_ENDS.match(line, place.end()):
        return False
    if _AT_REST.search(said[0]):
        return True
    begins = _AT_FIRST.search(line, max(0, said.start() - 40), said.start())
    return not (begins or _STORY_GOES_ON.match(line, place.end()))


def _labelled_ball(words: str) -> Ball:
    balls = [
        _ball(found, Weight.STATED)
        for found in _PLACE.finditer(words)
        if not (_FORMERLY.search(words, 0, found.start()) or _ARROW.match(words, found.end()))
    ]
    if sure := {ball.places: ball for ball in balls if len(ball.places) == 1}:
        if len(sure) > 1:
            return Ball(tuple([place for (place,) in sure]), doubt="names more than one line")
        return sure.popitem()[1]
    if balls:
        return balls[0]
    if _PLACE.search(singular := _QS.sub("q", words)) and singular != words:
        return _labelled_ball(singular)  # only a label shows that "Oogy 20 Qs" is no distance
    if short := _SHORT_PLACE.match(words):
        return _at(short[1], CENTRE if short[4] else int(short[2] or short[3]), Weight.STATED)
    return Ball((), weight=Weight.MENTION, doubt="names no line of the field")


def _ball(found: re.Match[str], weight: Weight) -> Ball:
    qs = CENTRE if found[5] else int(found[2] or found[3] or found[6])
    return _at(found[1] or found[4], qs, weight)


def _at(end: str | None, qs: int, weight: Weight) -> Ball:
    if qs > BOOGY_GOAL:
        return Ball((), weight=weight, doubt=f"says {qs}, which is off the field")
    if not end and qs != CENTRE:
        doubt = f"says {qs}, but not whether that is from the Oogy end or the Boogy end"
        return Ball((qs, BOOGY_GOAL - qs), weight=weight, doubt=doubt)
    place = BOOGY_GOAL - qs if end and end[0] == "b" else qs
    doubt = f"counts past the middle, so it is taken as {line_name(place)}" if qs > CENTRE else ""
    return Ball((place,), weight=weight, doubt=doubt)

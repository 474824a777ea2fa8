"""Dice and coins, however a roller or a person prints them: a label, a die and a result."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from msgspec import structs

from ...rules.dice import ACTIONS, COINS, HEADS, RULES, TAILS
from .marks import COIN, SIDES, Die, Request, Weight

LABEL = r"(?:action|rules?|dist(?:ance)?|dir(?:ection)?|poss?(?:ess?ion)?)"
FILLER = (
    r"(?:roll(?:s|ed|ing)?|results?|total|sum|die|dice|request|coins?|flip(?:s|ped)?|toss(?:ed)?"
    r"|outcome|value|reason|g[eo]ts?|gives?|shows?|land(?:s|ed)|came|comes|equals"
    r"|to|up|on|it's|it|is|was|an?|and|for|of|the)"
)
_GAP = rf"(?:[^a-z0-9]|(?:{FILLER}|{LABEL})\b){{0,30}}+"
_DIE = r"(?:100|20|12|10|8|6|4|2)(?!\d)"
_NUMBER = r"\d{1,9}+(?!\d|d\d|[:/.]\d)"
_SIDE = r"(?:heads?|tails?|[ht])(?![a-z'])"
_NAMED = {
    "action": {name.lower().split()[0]: face for face, name in ACTIONS.items()} | {"mallet": 6},
    "rule": {name.lower().split()[0]: face for face, name in RULES.items()} | {"poem": 2},
    "direction": {"oogy": HEADS, "boogy": TAILS},
    "possession": {"hobbes": HEADS, "calvin": TAILS},
}

_ROLL = re.compile(
    rf"""(?<![a-z0-9'])(?:
        1?d(?P<die>(?P<coin>2(?!\d))|{_DIE}) (?:\)?\ ?\+\ ?(?P<modifier>\d{{1,3}}+)(?!d))?
            (?:{_GAP}1?d(?P=die)(?=\ result))?
            (?:{_GAP}(?:(?P<face>{_NUMBER})|(?(coin)(?P<called>{_SIDE})|(?!))))?
      | (?P<before>{_NUMBER}) (?:[^a-z0-9.,;]|(?:on|using|with|an?|the)\b){{1,12}}+
            1?d(?P<after>{_DIE}) (?!{_GAP}(?:{_NUMBER}|1?d\d++\ result))
      | (?P<side>{_SIDE})
      | (?P<label>{LABEL}|coin|flip)(?:\ (?:roll|flip|die))?
            (?:\ ?(?P<colon>[:=])|\ (?:[-–—]\ )?(?=\d))(?:\ |the\b|[(\[])*+
            (?P<bare>{_NUMBER}(?!\ ?(?:[-+x×/÷]\ ?\d|qs?\b|\ \d))|(?!{_SIDE})[a-z]{{4,10}}+)
            (?![^a-z0-9,;]{{0,6}}+(?:1?d\d|coin))
    )""",
    re.VERBOSE,
)
# Where a page lost its line breaks in copying: "1d6=41d4=2", "tailscoin flip", "d6=4d4=2".
_RUN_TOGETHER = re.compile(
    rf"""\d(?=1d{_DIE}|coin|flip|total|score|ball|heads|tails|{LABEL})
      | (?:heads|tails|(?<==\ )[ht]|(?<==)[ht])(?=coin|flip|heads|tails|score|ball|{LABEL}|\d)
      | (?:line|roll|flip|{LABEL})(?=1d\d) | line(?=action) | coin(?=flip)
      | 1d\d\d?(?=d\d)""",
    re.VERBOSE,
)
_UNCOUNTED = re.compile(r"(?<!\d)(?:d\d\d? ?= ?\d\d?(?=d\d))++")
_MEANS = r"\ ?(?:[-=:→]>?|is|for|means)\ ?"
_FACE_MEANS = rf"(?:[12]|{_SIDE})(?:{_MEANS}(?:[12]|{_SIDE}|b?oogy|hobbes|calvin)\b){{1,2}}+"
# "(1 is heads) ⇒ 2", or "Direction, heads for Oogy: tails". A result follows, so this is not one.
_ASIDE_KEY = re.compile(
    rf"[(,] ?{_FACE_MEANS}(?:\W{{1,3}}+{_FACE_MEANS})?(?:\)?(?= ?[:=⇒→])|\)(?= ?\S))"
)
_BACKWARD_KEY = re.compile(
    rf"[(,] ?(?:1{_MEANS}(?:t|tails|boogy|calvin)|2{_MEANS}(?:h|heads|oogy|hobbes)"
    rf"|(?:t|tails){_MEANS}1|(?:h|heads){_MEANS}2)\b"
)
# What explains a die rather than reports it: "heads or tails", "(1-20)", "coin 2:".
_KEY = re.compile(
    r"""(?:heads|h)\W{1,5}oogy\W{1,5}(?:tails|t)\W{1,5}boogy
      | (?:heads|h)\W{1,5}hobbes\W{1,5}(?:tails|t)\W{1,5}calvin
      | \(1\W{1,3}(?:heads|h)(?:\W{1,3}2\W{1,3}(?:tails|t))?\) | \(1\ ?[-–]\ ?(?:6|4|20|2)\)
      | \b(?:heads|h)\ ?(?:/|or)\ ?(?:tails|t)\b | (?:(?<=coin)|(?<=flip))\ \#?[12](?=\ ?[:=])
      | \b(?:heads|tails)(?=\ ?\(1?d2\W{1,4}\d)""",
    re.VERBOSE,
)
_SPELLED_DIE = re.compile(r"\b(?:1 )?(6|4|20|2|six|four|twenty)[- ](?:sided|faced)(?: dic?e)?")
_DIE_IN_BRACKETS = re.compile(rf"(?<![\w.])(\d\d?) ?\((1?d{_DIE})\)(?=[,;]| \d\d? ?\(1?d)")
_SPELLED = {"six": "6", "four": "4", "twenty": "20"}
_BOTH_COINS = re.compile(rf"\b2d2{_GAP}([12])[, +]{{1,3}}([12])\b")
_LISTED = re.compile(rf"(?<![a-z0-9])((?:1?d{_DIE}[, +]{{0,3}}+){{2,5}}+){_GAP}([\d, +]{{3,20}}+)")
_LABEL = re.compile(rf"\b{LABEL}\b")
_LEADS_TO_SIDE = re.compile(rf"\b(?:coins?|flip(?:s|ped)?|toss(?:ed)?|{LABEL})\b{_GAP}$")
_ONLY_GAP = re.compile(rf"{_GAP}$")
_OTHER_WORD = re.compile(rf"(?<![a-z])(?!(?:{FILLER}|{LABEL}|heads|tails|[dht])(?![a-z]))[a-z]++")
_TOTAL = re.compile(r"[\]) ]{0,4}+(?:=|,? ?\(?(?:total|result|sum) ?[:=]?)[ (\[]{0,4}+(\d{1,9}+)")
_DIGIT = re.compile(r"\W{0,3}(?!1d\d)\d")
_GOALS = re.compile(r" ?(?!1d\d)\d")
_GLOSS = re.compile(r"\W{1,6}+(heads|tails)\b")
_SLOTS = {
    "act": "action",
    "rul": "rule",
    "dis": "distance",
    "dir": "direction",
    "pos": "possession",
}
_SLOT_OF_DIE = {"6": "action", "4": "rule", "20": "distance", "2": COIN}
_MOST_OTHER_WORDS = 4
_SHORT_LINE = 60


def spaced_out(line: str) -> str:
    """A lower-case line with its rolls apart, one result to each die, and no key to the faces."""
    line = _UNCOUNTED.sub(lambda rolls: rolls[0].replace("d", " d") + " ", line)
    line = _KEY.sub(" ", _ASIDE_KEY.sub(" ", _RUN_TOGETHER.sub(r"\g<0> ", line)))
    if ")" in line:
        line = _DIE_IN_BRACKETS.sub(r"\2=\1", line)
    if "sided" in line or "faced" in line:
        line = _SPELLED_DIE.sub(lambda die: f"d{_SPELLED.get(die[1], die[1])}", line)
    return _LISTED.sub(_paired, _BOTH_COINS.sub(r"d2=\1 d2=\2", line))


def has_backward_key(line: str) -> bool:
    """Whether a lower-case line says that 1 is tails, when everyone else has it as heads."""
    return bool(_BACKWARD_KEY.search(line))


def has_more_results(line: str, most: int) -> bool:
    results = (found for found in _ROLL.finditer(line) if found["face"] or found["side"])
    return any(islice(results, most, None))


def find_rolls(line: str, backward_key: bool) -> list[tuple[int, Die | Request]]:
    """The rolls on a line that has been `spaced_out`, each with its place on the line."""
    matches = list(_ROLL.finditer(line))
    if not matches:
        return []
    words = len(_OTHER_WORD.findall(line))
    found = list(_rolls(line, matches, words))
    labels = list(_LABEL.finditer(line))
    rolls: list[tuple[int, Die | Request]] = []
    for (match, roll), label in zip(found, _labels(found, labels), strict=True):
        if label and not match["bare"]:
            roll = _labelled(roll, label, _sides(match))
        if not roll.slot:
            continue  # some other game's die
        if isinstance(roll, Die) and len(found) == 1 and match["face"]:
            roll = _cross_checked(roll, line, match)
        if backward_key and isinstance(roll, Die) and match["coin"] and match["face"]:
            roll = structs.replace(roll, doubt="has a key in which 1 is tails, but 1 is heads")
        rolls.append((match.start(), roll))
    return rolls


def _rolls(
    line: str, matches: list[re.Match[str]], words: int
) -> Iterator[tuple[re.Match[str], Die | Request]]:
    weight = Weight.STATED if words <= _MOST_OTHER_WORDS * len(matches) else Weight.MENTION
    last: re.Match[str] | None = None
    for match in matches:
        if match["side"] and not _is_coin(line, match, last, words):
            continue
        if match["bare"] and not match["colon"] and words:
            continue
        if roll := _roll(match, weight):
            yield match, roll
            last = match


def _roll(match: re.Match[str], weight: Weight) -> Die | Request | None:
    if side := match["side"] or match["called"]:
        return Die(COIN, HEADS if side[0] == "h" else TAILS, weight)
    if bare := match["bare"]:
        slot = _SLOTS.get(match["label"][:3], COIN)
        face = int(bare) if bare.isdecimal() else _NAMED.get(slot, {}).get(bare)
        return None if face is None else Die(slot, face, Weight.SENTENCE, slot != COIN, bare=True)
    slot = _SLOT_OF_DIE.get(match["die"] or match["after"], "")
    result = match["face"] or match["before"]
    if result is None:
        return Request(slot)
    added = int(match["modifier"] or 0)
    return Die(slot, int(result), weight, doubt=f"has {added} added to it" if added else "")


def _is_coin(line: str, side: re.Match[str], last: re.Match[str] | None, words: int) -> bool:
    """Hobbes also heads for the goal, and tigers have tails."""
    start, end = side.span()
    if last and start - last.end() < 8 and _ONLY_GAP.match(line, last.end(), start):
        # After a d2 or "Direction: Boogy", the word only says the same again.
        again = (last["die"] or last["after"]) == "2" or (last["label"] or "")[:3] in ("dir", "pos")
        return not (again or _GOALS.match(line, end))
    lead = _LEADS_TO_SIDE.search(line, max(0, start - 40), start)
    if lead and (last or words < 3 or re.search("coin|flip|toss|[:=]", lead[0])):
        return True
    if words == 0:
        return len(line) <= _SHORT_LINE and not _DIGIT.match(line, end)
    answers = end == len(line) and line[max(0, start - 2) : start].strip() in (":", "=")
    return answers and words <= _MOST_OTHER_WORDS


def _labels(
    found: list[tuple[re.Match[str], Die | Request]], labels: list[re.Match[str]]
) -> list[str]:
    """Labels stand before their rolls, unless there is exactly one to each."""
    slots = [_SLOTS[label[0][:3]] for label in labels]
    if len(labels) == len(found):
        return slots
    places = [label.start() for label in labels]
    chosen, done = [], 0
    for match, _ in found:
        upto = bisect_left(places, match.end()) if len(found) > 1 else len(places)
        fitting = [slot for slot in slots[done:upto] if SIDES[slot] == _sides(match)]
        chosen.append(fitting[-1] if fitting else "")
        done = upto
    return chosen


def _sides(match: re.Match[str]) -> int:
    return int(match["die"] or match["after"] or 2)


def _labelled(roll: Die | Request, slot: str, sides: int) -> Die | Request:
    if SIDES[slot] == sides:
        return structs.replace(roll, slot=slot, labelled=True)
    if isinstance(roll, Die) and roll.weight == Weight.STATED:
        doubt = f"was made with a d{sides}, not a d{SIDES[slot]}"
        return structs.replace(roll, slot=slot, labelled=True, doubt=doubt)
    return roll


def _cross_checked(die: Die, line: str, match: re.Match[str]) -> Die:
    """Rollers repeat a result as a total, and people name the side that a d2 stands for."""
    total, side = _TOTAL.match(line, match.end()), _GLOSS.match(line, match.end())
    if total and int(total[1]) != die.face and not die.doubt:
        return structs.replace(die, doubt=f"shows {die.face} but totals {int(total[1])}")
    if side and match["coin"] and side[1] != COINS.get(die.face):
        return structs.replace(die, doubt=f"shows {die.face} and says {side[1]}, but 1 is heads")
    return die


def _paired(listed: re.Match[str]) -> str:
    """“1d6, 1d4, 1d20: 4, 2, 13”, with each result beside its die."""
    dice, faces = re.findall(r"d\d+", listed[1]), re.findall(r"\d+", listed[2])
    if len(dice) != len(faces):
        return listed[0]
    return "".join([f"{die}={face} " for die, face in zip(dice, faces, strict=True)])

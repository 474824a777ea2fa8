"""Seeded threads with slips in them, and the truth about each post, by the tests' own rules."""

from itertools import product
from random import Random
from typing import NamedTuple

from tests.games.calvinball.forum.threads import ROLLERS, SIDES, drawn, named, outcome

RECITALS = {2: "poem", 4: "corollary"}


class Spot(NamedTuple):
    ball: int
    score: tuple
    back: int = 0
    """The most that a dock can take the ball back, counted toward Boogy."""


class Dispute(NamedTuple):
    text: str
    month: int | None
    """What the referee is told."""
    penalties: str
    slips: dict
    """By post number: "legal" if some choice gives it, "arguable" if one does from another
    standing that the post could have gone on from, and otherwise "plain"."""
    posted: Spot
    corrected: Spot | None
    """None if the thread does not show every choice that it depends on."""


def play(spot, rolls, month, recited, dock, any_post):
    ball = spot.ball + (min(dock, spot.back) if spot.back > 0 else max(-dock, spot.back))
    end, way, qs, by_hobbes = outcome(min(max(ball, 1), 59), rolls, month, recited)
    if not 0 < end < 60:
        return _goal(spot, by_hobbes)
    return Spot(end, spot.score, -way * min(qs, 10) * (any_post or (rolls[1] == 4 and recited)))


def dispute(seed):
    rng = Random(seed)
    month, is_told = rng.randint(1, 12), rng.random() < 0.6
    has_diagrams, has_headers, is_candid, any_post = (
        rng.random() < p for p in (0.5, 0.5, 0.5, 0.2)
    )
    length = rng.randint(5, 16)
    slipping = rng.sample(range(2, length + 1), rng.randint(0, 3))
    start = fair = posted = Spot(30, (0, 0))
    rolls, starts, slips, is_shown = _roll(rng), {start}, {}, True
    fairs = {fair}
    posts = [_written("Masks on.", posted, 30 if has_diagrams else None, rolls)]
    for number in range(2, length + 1):
        rule, recited, words = rolls[1], rng.random() < 0.6, ["Off we go, over the lawn."]
        docks = [dock := 0]
        if start.back and rng.random() < 0.5:
            dock = rng.randint(1, abs(start.back))
            words.append(f"I dock that {dock} Qs." if is_candid else "That earns a penalty.")
            docks = [dock] if is_candid else range(11)
        if rule in RECITALS and is_candid:
            words.append(
                f"Here is my {RECITALS[rule]}." if recited else f"No {RECITALS[rule]} from me."
            )
        choices = list(
            product([month] if is_told else [10, 1, 3], [recited] if is_candid else [0, 1], docks)
        )
        right = play(start, rolls, month, recited, dock, any_post)
        is_invented = rule == 1 and recited
        if is_invented:
            words.append("With the Bag Flag I invent the Noodle Incident.")
            right = rng.choice([Spot(rng.randint(1, 59), start.score)] * 4 + [_goal(start, True)])
            right = right if right.ball != 30 else _goal(start, False)
            is_shown &= fair[:2] == start[:2]
            fair = _shifted(fair, start, right, rolls)
            fairs = {
                _shifted(spot, each, right, rolls) for spot in fairs for each in (start, posted)
            }
        else:
            fair = play(fair, rolls, month, recited, dock, any_post)
            fits = [c for c in choices if play(start, rolls, *c, any_post)[:2] == right[:2]]
            unclear = choices if number in slipping else fits
            fairs = {play(spot, rolls, *choice, any_post) for spot in fairs for choice in unclear}
        meant = {play(spot, rolls, *c, any_post) for spot in (start, posted) for c in choices}
        legal, arguable = (
            {play(spot, rolls, *choice, any_post) for spot in spots for choice in choices}
            for spots in ([start], starts)
        )
        posted, drawing, next_start = right, right.ball, right
        if number in slipping:
            posted = _slipped(rng, right)
            drawing = rng.choice([right.ball, posted.ball])
            is_legal = posted[:2] in {spot[:2] for spot in legal} or (
                rule == 1 and _fits(posted, start)
            )
            is_arguable = posted[:2] in {spot[:2] for spot in arguable} or (
                rule == 1 and any(_fits(posted, spot) for spot in starts)
            )
            slips[number] = "legal" if is_legal else "arguable" if is_arguable else "plain"
            # Only its diagram could tell the next poster what an invention was meant to do.
            is_secret = is_invented and is_legal and not (has_diagrams and drawing != posted.ball)
            if is_secret or rng.random() < 0.5:
                next_start = posted._replace(back=right.back * (0 < posted.ball + right.back < 60))
        # Whatever a referee could take the next post to go on from.
        starts = {posted, next_start, *fairs, *([] if is_invented else meant)}
        starts |= {_goal(start, side) for side in (0, 1) if rule == 1 and posted.ball == 30}
        starts |= {posted._replace(score=start.score)} if rule == 1 else set()
        starts |= {posted._replace(back=spot.back) for spot in meant}
        start, rolls = next_start, _roll(rng)
        posts.append(_written("\n".join(words), posted, drawing if has_diagrams else None, rolls))
    if has_headers:
        posts = [f"{['Ada', 'Ben', 'Cy'][at % 3]} Posts:\n{post}" for at, post in enumerate(posts)]
    is_shown &= not slips or (is_candid and is_told and set(slips.values()) == {"plain"})
    penalties = "any-post" if any_post else "corollaries"
    told = month if is_told else None
    return Dispute("\n".join(posts), told, penalties, slips, posted, fair if is_shown else None)


def _roll(rng):
    return tuple(rng.randint(1, sides) for sides in SIDES)


def _goal(spot, by_hobbes):
    return Spot(30, (spot.score[0] + (not by_hobbes), spot.score[1] + by_hobbes))


def _shifted(spot, start, right, rolls):
    """The invention that went from `start` to `right`, made from `spot`."""
    if right.score != start.score:
        return _goal(spot, right.score[1] > start.score[1])
    ball = spot.ball + right.ball - start.ball
    return Spot(ball, spot.score) if 0 < ball < 60 else _goal(spot, outcome(30, rolls, 1, 0)[3])


def _fits(posted, start):
    """Whether a Bag Flag could have done it."""
    return posted.score == start.score or posted[:2] in (_goal(start, 0)[:2], _goal(start, 1)[:2])


def _slipped(rng, right):
    while True:
        size = rng.choice([-1, 1]) * rng.choice([1, 1, 2, rng.randint(1, 58)])
        calvin, hobbes = right.score
        wrong = rng.choice(
            [
                right._replace(ball=right.ball + size),
                right._replace(ball=rng.choice([60 - right.ball, rng.randint(1, 59)])),
                right._replace(
                    score=rng.choice([(calvin + size, hobbes), (calvin, hobbes + size)])
                ),
            ]
        )
        if wrong != right and 0 < wrong.ball < 60 and min(wrong.score) >= 0:
            return wrong


def _written(words, spot, drawing, rolls):
    lines = [words, "Score: Calvin {}, Hobbes {}".format(*spot.score)]
    lines += [
        f"Ball Position: The {named(spot.ball)}-Q Line",
        *([drawn(drawing)] if drawing else []),
    ]
    return "\n".join([*lines, ROLLERS["armor games"](rolls)])

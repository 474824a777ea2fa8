"""Legal threads, and the many ways in which people and rollers write them down."""

from pathlib import Path
from random import Random
from typing import NamedTuple

EXAMPLE = Path(__file__).with_name("thread.txt")
LABELS = ("Action", "Rule", "Distance", "Direction", "Possession")
SIDES = (6, 4, 20, 2, 2)
SIDELINE = "++++++O---------|---------|---------%---------|---------|---------O"


class State(NamedTuple):
    calvin: int
    hobbes: int
    ball: int
    rolls: tuple


def state_of(post):
    return State(*(post.score or (None, None)), post.ball, tuple(post.faces.values()))


def outcome(ball, rolls, month, recited):
    """The rules over again, apart from the code under test: (end, heading, Qs, Hobbes carries)."""
    action, rule, qs, direction, possession = rolls
    way, hobbes = (-1 if direction == 1 else 1), possession == 1
    if action == 6:
        ball = 30 + 29 * way
    way *= -1 if action in (2, 4, 6) else 1
    hobbes ^= action in (2, 3, 4)
    qs = {2: -(-qs // 2), 4: qs * 2, 5: -(-qs // 2)}.get(action, qs)
    if rule == 3 and month in (3, 4, 6, 8):
        way = -way
    elif rule in (2, 3):
        doubled = recited if rule == 2 else hobbes == (month >= 9)
        qs = qs * 2 if doubled else -(-qs // 2)
    elif rule == 4:
        qs = qs + 10 if recited else max(qs - 10, 0)
    return ball + way * qs, way, qs, hobbes


def legal_game(rng, posts, month=10):
    """With no docks, since those have to be mentioned."""
    states = [State(0, 0, 30, _roll(rng))]
    while len(states) < posts:
        calvin, hobbes, ball, rolls = states[-1]
        recited = rng.random() < 0.6
        end, _, _, by_hobbes = outcome(ball, rolls, month, recited)
        if rolls[1] == 1 and recited:
            end = rng.randint(-5, 65)  # an invention
        if not 0 < end < 60:
            calvin, hobbes, end = calvin + (not by_hobbes), hobbes + by_hobbes, 30
        states.append(State(calvin, hobbes, end, _roll(rng)))
    return states


def _roll(rng):
    return tuple(rng.randint(1, sides) for sides in SIDES)


def named(ball):
    return "30" if ball == 30 else f"Oogy {ball}" if ball < 30 else f"Boogy {60 - ball}"


def drawn(ball):
    return f"{SIDELINE}\nOogy++O{'-' * (ball - 1)}x{'-' * (59 - ball)}O Boogy\n{SIDELINE}"


def _each(die, coin=None, between="\n"):
    def write(rolls):
        return between.join(
            (coin if coin and sides == 2 else die).format(
                label=label, d=sides, n=face, side=["Heads", "Tails"][face % 2 == 0]
            )
            for label, sides, face in zip(LABELS, SIDES, rolls, strict=True)
        )

    return write


ROLLERS = {
    "armor games": _each("{label} Roll: 1d{d}={n}", "{label} Flip: Coin Flip = {side}"),
    "run together": _each("1d{d}={n}", "Coin Flip = {side}", ""),
    "run together, labelled": _each("{label} Roll: 1d{d}={n}", "{label}: Coin Flip = {side}", ""),
    "run together, d2": _each("1d{d}={n}", between=""),
    "run together, no count": _each("d{d}={n}", between=""),
    "run together, letters": _each("1d{d}={n}", "Coin Flip = {side[0]}", ""),
    "paizo": _each("{label}: 1d{d} ⇒ {n}"),
    "paizo, totalled": _each("{label}: 1d{d} ⇒ ({n}) = {n}"),
    "orokos": _each("{label}: 1d{d} {n}"),
    "orokos, bbcode": _each("[url=http://a.test/1d6][u]{label}[/u][/url]: [u]1d{d}[/u] [b]{n}[/b]"),
    "myth-weavers": _each("Dice Roll: 1d{d}\nd{d} Results: {n} (Total = {n})"),
    "myth-weavers, labelled": _each("{label}\nDice Roll: 1d{d}\n\nd{d} Results: {n} (Total = {n})"),
    "phpbb": _each("{label}: 1d{d}: [{n}] = {n}"),
    "avrae": _each("**{label}**: 1d{d} (**{n}**)\n**Total**: {n}"),
    "avrae, unlabelled": _each(
        "!r 1d{d}\n@Ada :game_die:\n**Result**: 1d{d} ({n})\n**Total**: {n}"
    ),
    "dice maiden": _each("Ada Request: `[1d{d}]` Roll: `[{n}]` Result: `{n}`"),
    "dice maiden, reason": _each(
        "Ada Request: `[1d{d}]` Roll: `[{n}]` Result: `{n}` Reason: `{label}`"
    ),
    "brackets": _each("{label}: (1d{d})[{n}]"),
    "result first": _each("Ada rolled {n} using 1d{d}. {label}."),
    "arrow back": _each("` {n} ` ⟵ [{n}] 1d{d}"),
    "over several lines": _each("rolling 1d{d}\n(\n{n}\n)\n= {n}"),
    "rolled": _each("Rolled 1d{d} : {n}, total {n}"),
    "plus nothing": _each("{label}: 1d{d}+0 → [{n}] + 0 = {n}"),
    "numbered": _each("4. {label} (d{d}): {n}", "7. {label} (coin): {side[0]}"),
    "one line": _each("{label} 1d{d} = {n}", "{label} {side}", ", "),
    "letters": _each("d{d}: {n}", "{side[0]}", " "),
    "label after": _each("1d{d} = {n} ({label})", "{side} ({label})"),
    "die after": _each("{label}: {n} (1d{d})", "{label}: {side}"),
    "glossed": _each("{label}: 1d{d}={n} (as rolled)", "{label}: 1d2={n} ({side})"),
    "glossed first": _each("{label}: 1d{d}={n}", "{label}: {side} (1d2={n})"),
    "keyed": _each("{label}: 1d{d}={n}", "{label} (heads/tails): {side}"),
    "no dice named": _each("{label}: {n}", "{label}: {side}"),
    "in words": _each("I rolled a {n} on the d{d}.", "The coin came up {side}.", " "),
    "spelled": _each("{label}: {d}-sided die: {n}", "{label}: flipped a coin and got {side}"),
    "table": _each("| {label} | 1d{d} | {n} |", "| {label} | coin | {side} |"),
    "html": _each("<b>{label}:</b>&nbsp;1d{d} &rArr; <i>{n}</i>", between="<br>"),
}
SCORES = [
    "Score: Calvin {0}, Hobbes {1}",
    "Hobbes: {1} - Calvin: {0}",
    "C {0} H {1}",
    "**Score:** C{0}-H{1}",
    "[b]Score[/b] Calvin {0} – {1} Hobbes",
    "2. Score:\nCalvin: {0}\nHobbes: {1}",
    "The score is now Calvin {0} to Hobbes {1}.",
    "Calvin vs. Hobbes: {0}-{1}",
    "Score: {0} Calvin / {1} Hobbes",
    "Score - Calvins ({0}) Hobbers ({1})",
]


def _reversed_name(ball):
    return "midfield" if ball == 30 else "{1}Q ({0})".format(*named(ball).split())


BALLS = [
    lambda ball: f"Ball Position: The {named(ball)}-Q Line\n{drawn(ball)}",
    lambda ball: f"Ball: {named(ball)}",
    lambda ball: f"the {named(ball)}-q line",
    lambda ball: f"Ball: {_reversed_name(ball)}",
    _reversed_name,
    lambda ball: f"The ball is now on the {named(ball)}-Q line.",
    lambda ball: f"Position:\n{named(ball)}",
    lambda ball: f"Ball Position: {named(ball)} (was Oogy 3)",
    lambda ball: f"Ball position:\n[code]{drawn(ball)}[/code]",
    lambda ball: f"```\n{drawn(ball)}\n```\nBall at {named(ball)}",
    lambda ball: drawn(ball).replace("---", "—").replace("--", "–"),
    lambda ball: drawn(ball).replace("--", "—"),
    lambda ball: drawn(ball).replace("--", "–"),
]
HEADERS = [
    "",
    "{name} Posts:",
    "**{name} posts:**",
    "Post by {name} » Mon Oct 05, 2026 3:12 pm\nPosts: 1,204",
    "{name} — Today at 9:41 PM",
    "{name}\n — 10/05/2026 21:41",
    "[21:41] {name}:",
    "{name} wrote:",
    "-----\n{name}\nMember since 2009\nOct 5, 2026 at 3:12pm",
    "#12",
]
NARRATIONS = [
    "",
    "Hobbes heads the other way, tails and all, for 10 Qs (9/2=5 x 2 = 10).",
    "Calvin leaves the Oogy 12-Q line, passes midfield and eyes the Boogy 3.",
    "Roses are red,\nthe score is a mess,\nI once rolled 1d6=3 in my very best dress.",
    "Distance: 13 x 2 = 26\nThat changes the direction and Hobbes heads home.",
    "Calvin said:\n“Take that!”",
]
ASIDES = [
    "",
    "Your move. Mind the Boogy 9-Q line!",
    "-- \nMy proudest roll: 1d20=20\nScore: Calvin 99, Hobbes 0",
    "_________________\nCoin Flip = Heads, every time",
]
CHATTER = [
    "Ha! Good poem.",
    "Wait, wasn't it Calvin 7, Hobbes 7? And the ball on the Oogy 4-Q line?",
    "I would have got 1d20=20, for the record.",
]


def written(state, roller="armor games", score=SCORES[0], ball=BALLS[0], rolls_first=False):
    parts = [score.format(state.calvin, state.hobbes), ball(state.ball)]
    parts.insert(0 if rolls_first else 2, ROLLERS[roller](state.rolls))
    return "\n".join(parts)


def clean_thread(states):
    return "\n".join(f"Ada Posts:\nOff we go.\n{written(state)}" for state in states)


def messy_thread(rng: Random, states):
    """One forum's headers, with each post in a style of its own, and noise between."""
    header, rolls_first = rng.choice(HEADERS), rng.random() < 0.3
    parts, last = [], ""
    for index, state in enumerate(states):
        style = rng.choice(list(ROLLERS)), rng.choice(SCORES), rng.choice(BALLS), rolls_first
        quotes = ["", f"[quote=Ada]{last}[/quote]", "> " + last.replace("\n", "\n> ")]
        last = written(state, *style)
        name = ["Ada", "Ben", "Cy Young"][index % 3]
        parts += [header.format(name=name), rng.choice(quotes), rng.choice(NARRATIONS), last]
        parts.append(rng.choice(ASIDES))
        if rng.random() < 0.3:
            parts += [header.format(name="Dee"), rng.choice(CHATTER)]
    text = "\n".join(parts).replace("\n", rng.choice(["\n", "\r\n", "\n\n"]))
    text = text.replace(" ", rng.choice([" ", "\xa0", "  "]))
    return rng.choice([str, str.lower, str.upper])(text)

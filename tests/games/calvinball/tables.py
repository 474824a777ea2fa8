"""Calvinball games set up for tests, and a second calculation of its arithmetic."""

from datetime import date
from fractions import Fraction
from itertools import product
from math import ceil

from msgspec import to_builtins

from lunchtable.engine import Choice, FastContext, Number, offers
from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.state import Position
from lunchtable.games.calvinball.spec import SPEC
from lunchtable.kit.log import Line
from tests.support.scripted import NAMES, play, scripted, send

H, T = 1, 2
QUIET = (1, 3, 1, H, H)
"""Rolls for the next poster, in a test that does not look at them."""
EVERY_ROLL = list(product(range(1, 7), range(1, 5), range(1, 21), (H, T), (H, T)))


def new_game(players=2, **options):
    return SPEC.game.start(players, SPEC.read_options(options), scripted())


def facing(rolls, ball=30, players=2, calvin=0, hobbes=0, **options):
    """A game in which these rolls wait for the next post."""
    return new_game(players, start=Position(ball, calvin, hobbes, Rolls(*rolls)), **options)


def post(game, kind="play", *, then=QUIET, month=10, seat=None, **fields):
    """Send a post as a client would, and roll `then` for the next one."""
    seat = game.waiting()[0] if seat is None else seat
    return play(game, seat, send(game, seat, {"type": kind, **fields}), then, month=month)


def log_of(records, by="player"):
    """The lines that a table would keep for these moves."""
    return [
        Line(seq, 0, event.seat, data.pop("kind"), event.sentence(NAMES), prose, data, by=by)
        for seq, record in enumerate(records)
        for event, prose in zip(record.events, record.prose, strict=True)
        for data in [to_builtins(event)]
    ]


def ran(game):
    run = game.last_play.run
    return run.carrier, run.toward, run.distance


def random_posts(game, count, rng):
    """Take random offers, filled in at random. Yields the view before, the move and its events."""
    for _ in range(count):
        seat, view = game.waiting()[0], game.view(None)
        offer = rng.choice(offers(game.moves(seat), view, NAMES))
        answers = {field.name: _answer(field, rng) for field in offer.fields}
        move = send(game, seat, offer.move | answers)
        ctx = FastContext(rng, date(2026, rng.randint(1, 12), 1))
        game.apply(seat, move, ctx)
        yield view, move, ctx.events


def _answer(field, rng):
    if isinstance(field, Number):
        return rng.randint(field.min, field.max)
    return rng.choice(field.choices) if isinstance(field, Choice) else "Words"


HALF = Fraction(1, 2)
# Each Action's effect on Possession, Direction and Distance, as factors.
_ACTIONS = {
    1: (+1, +1, 1),
    2: (-1, -1, HALF),
    3: (-1, +1, 1),
    4: (-1, -1, 2),
    5: (+1, +1, HALF),
    6: (+1, -1, 1),
}
_LAST_LETTERS = "yyhlyeytrrrr"
# Each Rule's effect: a factor for Direction, a factor for Distance, and Qs to add.
_RULES = {
    (2, True): (+1, 2, 0),
    (2, False): (+1, HALF, 0),
    (3, "r", "Hobbes"): (+1, 2, 0),
    (3, "r", "Calvin"): (+1, HALF, 0),
    (3, "y", "Hobbes"): (+1, HALF, 0),
    (3, "y", "Calvin"): (+1, 2, 0),
    (4, True): (+1, 1, +10),
    (4, False): (+1, 1, -10),
}


def by_table(ball, faces, month, recited, backward=False):
    """Carrier, end, distance and final place, worked out with signs and look-up tables."""
    action, rule, distance, direction, possession = faces
    side, way = {H: +1, T: -1}[possession], {H: -1, T: +1}[direction]
    if action == 6:
        ball = 30 + 29 * way
    swap, turn, factor = _ACTIONS[action]
    carrier, way = {+1: "Hobbes", -1: "Calvin"}[side * swap], way * turn
    distance = ceil(distance * factor)
    key = (3, _LAST_LETTERS[month - 1], carrier) if rule == 3 else (rule, recited)
    turn, factor, added = _RULES.get(key, (-1, 1, 0) if rule == 3 else (+1, 1, 0))
    way, distance = way * turn, ceil(distance * factor) + added
    if distance < 0:
        way, distance = (-way, -distance) if backward else (way, 0)
    return carrier, {-1: "Oogy", +1: "Boogy"}[way], distance, ball + way * distance

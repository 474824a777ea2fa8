"""Tables, decks, photos and threads of two sizes, made up afresh for each round."""

import csv
import io
from contextlib import closing
from random import Random
from typing import NamedTuple

from PIL import Image, ImageFilter

from lunchtable.engine.registry import find_game
from lunchtable.games.nerds_unite.decks.builtin import builtin_deck
from lunchtable.games.nerds_unite.decks.files.writing import write_csv
from lunchtable.tables.actions.talk import chat
from lunchtable.tables.model.table import Table
from lunchtable.web.table.status import is_timed
from tests.games.calvinball.forum.threads import legal_game, messy_thread
from tests.support.club import Club, Sitting, moves_made
from tests.support.scripted import NAMES

Timing = tuple[str, float]
"""What was waited for, and for how many milliseconds."""


class Size(NamedTuple):
    players: int
    moves: int
    """Before a table is visited."""
    letters: int
    """In each text of a move."""
    notes: int
    goals: int
    """That win a finished game of Calvinball."""
    cards: int
    photo: tuple[int, int]
    posts: int
    tables: int
    """In a database."""


SMALL = Size(2, 4, 40, 0, 3, 30, (1280, 960), 10, 3)
LARGE = Size(8, 80, 2000, 200, 100, 500, (4032, 3024), 1000, 1000)

_RULES = {
    "calvinball": {"order": "round-robin", "first_to": 0},
    "nerdball": {"dice": "relentless"},
    "nerds-unite": {"courtesy_seconds": 600},
}
GAMES = list(_RULES)
_WORDS = " ".join(card.text for card in builtin_deck().cards).split()


def prose(rng: Random, letters: int) -> str:
    return " ".join(rng.choices(_WORDS, k=letters))[:letters].strip()


def under_way(club: Club, game: str, size: Size, rng: Random) -> Sitting:
    """A table that is waiting for its first seat alone, and will not go on by itself."""

    def is_ready(table: Table) -> bool:
        waits = list(table.waiting()) == [0] and not is_timed(table)
        return waits and bool(moves_made(size.moves)(table))

    def talk(table: Table) -> None:
        for _ in range(size.notes):
            chat.say(table, rng.choice(NAMES[:people]), prose(rng, 80))

    people = min(size.players, find_game(game).max_players)
    while True:  # a game may end too soon
        sitting = club.sit(game, people, options=_RULES[game], seed=rng.getrandbits(32))
        sitting.play(is_ready, rng.getrandbits(32), prose(rng, size.letters))
        if sitting.table.record.status == "playing":
            sitting.do(talk)
            return sitting


def finished(club: Club, size: Size, rng: Random) -> Sitting:
    rules = _RULES["calvinball"] | {"first_to": size.goals}
    sitting = club.sit("calvinball", size.players, options=rules, seed=rng.getrandbits(32))
    sitting.play(seed=rng.getrandbits(32), words=prose(rng, min(size.letters, 350)))
    return sitting


def database(path: str, size: Size, rng: Random) -> tuple[str, bytes]:
    """Fills it with tables. Gives the id of one that is under way, and a finished one's export."""
    with closing(Club(path)) as club:
        for _ in range(size.tables - 2):
            club.sit(rng.choice(GAMES), seed=rng.getrandbits(32))
        return under_way(club, "calvinball", size, rng).id, finished(club, size, rng).export()


def deck_file(size: Size, rng: Random) -> bytes:
    """The built-in deck's mix of rules, with a new name and joke on each card."""
    ours = list(csv.DictReader(io.StringIO(write_csv(builtin_deck()).decode("utf-8-sig"))))
    writer = csv.DictWriter(file := io.StringIO(), list(ours[0]))
    writer.writeheader()
    for number, row in enumerate(
        rng.choices([r for r in ours if r["kind"] != "badge"], k=size.cards)
    ):
        words = {"name": f"{prose(rng, 20)} {number}", "text": prose(rng, rng.randint(30, 160))}
        writer.writerow(row | words | {"copies": 1})
    return file.getvalue().encode()


def photo(size: Size, rng: Random) -> bytes:
    """Blotches with grain, which take about as many bytes as a camera's picture does."""
    blotches = Image.frombytes("RGB", (64, 48), rng.randbytes(64 * 48 * 3)).resize(size.photo)
    grain = Image.frombytes("L", size.photo, rng.randbytes(size.photo[0] * size.photo[1]))
    grain = grain.filter(ImageFilter.BoxBlur(1)).convert("RGB")
    Image.blend(blotches, grain, 0.2).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def thread(size: Size, rng: Random) -> str:
    """With one slip in it, so that an audit has something to ask."""
    states = legal_game(rng, size.posts)
    # After a Bag Flag, which is Rule 1, the ball may be anywhere.
    slip = rng.choice([n for n in range(1, size.posts) if states[n - 1].rolls[1] != 1])
    states[slip] = states[slip]._replace(ball=(states[slip].ball + 17) % 59 + 1)
    return str(messy_thread(rng, states))

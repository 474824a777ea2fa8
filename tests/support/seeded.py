"""Tables with a known deal, on a running server."""

import time
from contextlib import closing

from tests.support.club import Club
from tests.support.scripted import NAMES
from tests.support.server import Player


def seeded(server, game, people=2, **setup):
    """Like `Server.table`, with the arguments of `Club.sit`."""
    return arranged(server, lambda club: club.sit(game, people, **setup), people)


def arranged(server, arrange, people):
    """The first few `Player`s at the table that `arrange` sets up in a `Club`."""
    with closing(Club(server.db)) as club:
        club.now = time.time()
        table = arrange(club).id
    links = [(name, f"{server.url}/t/{table}/seat/{name}") for name in NAMES[:people]]
    return [
        Player(server, {"table": table, "seat": seat, "token": name, "link": link})
        for seat, (name, link) in enumerate(links)
    ]

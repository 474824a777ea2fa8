"""A real `lunchtable serve` process on loopback, and a client that knows no game."""

import json
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from lunchtable.cli.main import main
from tests.support import luck

# Importing and compiling are most of a start, so servers are forked from a process that has.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        *("sqlalchemy.dialects.sqlite", "uvloop", __name__),
        *("lunchtable.cli.serve", "lunchtable.web.app", "lunchtable.web.server"),
        "tests.support.warm",
    ]
)


def _serve(arguments, python, environment, seeds, out, log):
    sys.stdout = os.fdopen(os.dup2(out.fileno(), 1), "w", closefd=False)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    os.environ.update(environment)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # even if the tests run under nohup
    if python:
        os.execv(python, [python, "-m", "lunchtable", *arguments])
    multiprocessing.set_start_method(None, force=True)
    luck.seed_this_process(seeds)
    main(arguments)


class Server:
    """Given a `python`, it is started as a user would start it, rather than forked."""

    def __init__(self, db, *flags, rate_limits="off", python=None, **environment):
        self.db, self.flags, self.python = str(db), flags, python
        self.environment = {"LUNCHTABLE_RATE_LIMITS": rate_limits, **environment}
        self.port = 0
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self._log.touch()

    def start(self):
        """After a stop or a kill, this comes back on the same port."""
        arguments = ["serve", "--db", self.db, "--port", str(self.port), *map(str, self.flags)]
        heard, said = FORKS.Pipe(duplex=False)
        with heard, said:
            environment = os.environ | self.environment
            setting = arguments, self.python, environment, luck.NEXT_SEEDS, said, self._log
            self.process = FORKS.Process(target=_serve, args=setting)
            self.process.start()
            self.process.stdout = os.fdopen(os.dup(heard.fileno()))
        greeting = self.process.stdout.readline()
        assert greeting.startswith("lunchtable is at"), self.log
        self.url = greeting.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=30)
        self.http.get("/healthz").raise_for_status()
        return self

    @property
    def log(self):
        return self._log.read_text()

    def stop(self):
        self.process.terminate()
        return self._reap()

    def kill(self):
        self.process.kill()
        self._reap()

    def _reap(self):
        self.process.join(30)
        assert self.process.exitcode is not None, "the server would not stop"
        self.process.stdout.close()
        self.http.close()
        return self.process.exitcode

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self.last_log = self.log
        self._folder.cleanup()
        assert "stage.py of" not in self.last_log, self.last_log

    def socket(self, path, **options):
        return connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, **options)

    def table(self, game, people=1, bots=0, options=None, start=True, **settings):
        """A new table's `Player`s, the host first."""
        body = {"game": game, "name": "Ada", "options": options or {}, "settings": settings}
        host = Player(self, self.http.post("/api/tables", json=body).raise_for_status().json())
        players = [host]
        for name in ["Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"][: people - 1]:
            seated = self.http.post(f"{host.path}/seats", json={"name": name})
            players.append(Player(self, seated.raise_for_status().json()))
        for _ in range(bots):
            host.request("POST", "/seats", {"bot": "default"}).raise_for_status()
        if start:
            host.request("POST", "/start").raise_for_status()
        return players


class Player:
    def __init__(self, server, seated):
        self.server, self.table = server, seated["table"]
        self.seat, self.token, self.link = seated["seat"], seated["token"], seated["link"]
        self.path = f"/api/tables/{self.table}"

    def request(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, self.path + path, json=body, headers=headers)

    def get(self, path=""):
        return self.request("GET", path).raise_for_status().json()

    @contextmanager
    def live(self):
        """The API's socket, after the greeting, and the state that answered it."""
        with self.server.socket(f"{self.path}/live") as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket, json.loads(socket.recv(10))

    def move(self, state, move):
        return self.request("POST", "/moves", {"seen": state["seq"], "move": move})


def fill(offer, rng):
    """An offer's move, with every field set to something that it allows."""
    move = dict(offer["move"])
    for field in offer["fields"]:
        if field["kind"] == "text":
            move[field["name"]] = f"words {rng.randrange(10**6)}"[: field["max_length"]]
        elif field["kind"] == "int":
            move[field["name"]] = rng.randint(field["min"], field["max"])
        else:
            move[field["name"]] = rng.choice(field["choices"])
    return move


def play_out(players, rng, until=lambda state: False, seconds=120):
    """Make random moves until the game is over, or `until` holds for a player's state."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for player in players:
            state = player.get()
            if state["status"] == "over" or until(state):
                return state
            if state["offers"]:
                answer = player.move(state, fill(rng.choice(state["offers"]), rng))
                assert answer.status_code in (200, 409), answer.text
    raise AssertionError(f"the game is stuck: {state}")

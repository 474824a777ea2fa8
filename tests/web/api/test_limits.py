from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from lunchtable.web.limits import Limits, TooMany
from tests.support.server import Server


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits") / "tables.db", rate_limits="on") as running:
        yield running


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(server):
    [ada] = server.table("calvinball")
    for content in (b" " * 256_001, iter([b" " * 100_000] * 3)):
        answer = server.http.post(f"{ada.path}/moves", content=content)
        assert (answer.status_code, answer.json()["error"]) == (413, "too_large")
        assert "256,000" in answer.json()["message"]


@pytest.mark.parametrize("depth", [20, 100_000])
def test_deep_nesting_is_refused(server, depth):
    nested = "[" * depth + "]" * depth
    body = f'{{"game": "nerdball", "name": "Ada", "options": {{"dice": {nested}}}}}'
    assert "nested 16 deep" in server.http.post("/api/tables", content=body).json()["message"]


def test_a_full_table_takes_no_more(server):
    [ada] = server.table("nerds-unite", bots=5, start=False)
    answer = server.http.post(f"{ada.path}/seats", json={"name": "Gus"})
    assert (answer.status_code, "6 players" in answer.json()["message"]) == (409, True)


def test_one_seat_that_floods_the_chat_does_not_silence_another(limited):
    ada, ben = limited.table("calvinball", people=2)
    answers = [ada.request("POST", "/chat", {"text": "again"}) for _ in range(61)]
    assert [answer.status_code for answer in answers] == [201] * 60 + [429]
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 60
    assert ben.request("POST", "/chat", {"text": "hush"}).status_code == 201


def test_a_classroom_can_make_its_tables_but_a_flood_cannot(limited):
    def make(address):
        body, headers = {"game": "nerdball", "name": "Ada"}, {"X-Forwarded-For": address}
        return limited.http.post("/api/tables", json=body, headers=headers).status_code

    assert [make("127.0.0.2") for _ in range(121)] == [201] * 120 + [429]
    assert make("127.0.0.3") == 201


@pytest.mark.parametrize(("activity", "most"), [("moves", 1_200), ("requests", 12_000)])
def test_rates_hold_at_their_stated_limits(activity, most):
    limits = Limits(rate_limits=True)
    for _ in range(most):
        limits.spend(activity, "someone")
    with pytest.raises(TooMany, match=f"{most:,} a minute"):
        limits.spend(activity, "someone")


def test_each_has_a_minute_of_their_own(monkeypatch):
    limits = Limits(rate_limits=True)

    def chat(who, at, times=1):
        monkeypatch.setattr("lunchtable.web.limits.time", SimpleNamespace(monotonic=lambda: at))
        for _ in range(times):
            limits.spend("chat messages", who)

    chat("Ada", at=0, times=60)
    chat("Ben", at=45, times=60)
    with pytest.raises(TooMany, match="in 10 s"):
        chat("Ada", at=50)
    chat("Ada", at=60, times=60)
    with pytest.raises(TooMany, match="in 45 s"):
        chat("Ben", at=60)


def test_sockets_are_limited_by_address_by_table_and_in_all():
    limits = Limits(rate_limits=True)
    with ExitStack() as held:

        def connect(address, at_table=0):
            held.enter_context(limits.socket(address, at_table))

        with pytest.raises(TooMany, match="table is full"):
            connect("a", at_table=500)
        for number in range(10_000):
            connect(f"school {number // 1_000}")
            if number == 999:
                with pytest.raises(TooMany, match="One address"):
                    connect("school 0")
        with pytest.raises(TooMany, match="server is full"):
            connect("latecomer")
    assert limits.sockets == 0

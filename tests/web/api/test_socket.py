import json
import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus


def heard(socket):
    return json.loads(socket.recv(10))


def move_for(state, **fields):
    return json.dumps({"seen": state["seq"], "move": state["offers"][0]["move"] | fields})


def test_a_move_reaches_the_mover_the_other_player_and_a_spectator(server):
    ada, ben = server.table("calvinball", people=2)
    with (
        ada.live() as (mine, state),
        ben.live() as (theirs, _),
        server.socket(f"{ada.path}/live") as watching,
    ):
        watching.send('{"token": null}')
        assert heard(watching)["offers"] == []
        mine.send(move_for(state, narration="Play ball."))
        after = [heard(socket) for socket in (mine, theirs, watching)]
    assert {each["seq"] for each in after} == {state["seq"] + 1}
    assert [bool(each["offers"]) for each in after] == [False, True, False]
    assert all(each["events"][-1]["prose"] == {"Narration": "Play ball."} for each in after)


def test_a_retry_is_answered_and_changes_nothing(server):
    ada, _ = server.table("calvinball", people=2)
    with ada.live() as (socket, state):
        for _ in range(2):
            socket.send(move_for(state))
            assert heard(socket)["seq"] == state["seq"] + 1


@pytest.mark.parametrize("message", ["", "{", "[]", b"\xff", '{"seen": 1}', "[" * 50_000])
def test_a_bad_message_gets_an_error_and_the_socket_lives_on(server, message):
    [ada] = server.table("calvinball")
    with ada.live() as (socket, state):
        socket.send(message)
        assert heard(socket)["error"] == "bad_input"
        socket.send(move_for(state))
        assert heard(socket)["seq"] == state["seq"] + 1


def test_a_spectator_cannot_move(server):
    [ada] = server.table("calvinball")
    with server.socket(f"{ada.path}/live") as socket:
        socket.send("{}")
        heard(socket)
        socket.send(move_for(ada.get()))
        assert heard(socket)["error"] == "not_seated"


def test_a_token_of_another_table_is_turned_away(server):
    [ada], [stranger] = server.table("calvinball"), server.table("calvinball")
    with server.socket(f"{ada.path}/live") as socket:
        socket.send(json.dumps({"token": stranger.token}))
        assert heard(socket)["error"] == "not_seated"
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.recv(10)


def test_watchers_are_told_when_their_table_is_deleted(server):
    ada, ben = server.table("calvinball", people=2)
    with ben.live() as (socket, _):
        ada.request("DELETE").raise_for_status()
        assert heard(socket)["error"] == "no_such_table"


def test_chat_and_preferences_send_no_state(server):
    ada, ben = server.table("nerds-unite", people=2)
    wishes = server.http.get("/api/games").json()["games"][-1]["preferences"]
    with ben.live() as (socket, state):
        ada.request("PUT", "/preferences", {"preferences": list(wishes)}).raise_for_status()
        ada.request("POST", "/chat", {"text": "Hello"}).raise_for_status()
        ada.request("POST", "/close").raise_for_status()
        assert heard(socket)["seq"] == state["seq"] + 1


def test_a_page_of_another_site_cannot_open_a_socket(server):
    [ada] = server.table("calvinball")
    with (
        pytest.raises(InvalidStatus, match="403"),
        server.socket(f"{ada.path}/live", origin="http://elsewhere.example"),
    ):
        pass
    with server.socket(f"{ada.path}/live", origin=server.url) as socket:
        socket.send("{}")
        assert heard(socket)["table"] == ada.table


def test_an_oversized_message_closes_the_socket(server):
    [ada] = server.table("calvinball")
    with ada.live() as (socket, _):
        socket.send("x" * 128_001)
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(10)


@pytest.mark.slow
def test_a_socket_that_stops_reading_skips_ahead_and_holds_nobody_up(server):
    [ada] = server.table("calvinball")
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    moves = 1500  # some 12 MB of news, far more than the buffers between the two ends hold
    with (
        server.socket(f"{ada.path}/live", sock=narrow, max_queue=1) as stalled,
        ada.live() as (socket, state),
    ):
        stalled.send("{}")
        for _ in range(moves):
            offer = next(
                each for each in state["offers"] if each["move"]["type"] in ("open", "play")
            )
            socket.send(move_for(state | {"offers": [offer]}, narration="🐅" * 2000))
            state = heard(socket)
        received = 1
        while heard(stalled)["seq"] < state["seq"]:
            received += 1
    assert received < moves

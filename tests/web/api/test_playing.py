"""The API as a client that knows no game uses it."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.server import Player, fill, play_out

GAMES = {"calvinball": {"first_to": 2}, "nerdball": {}, "nerds-unite": {}}
POST = {"type": "play", "narration": "Off it goes."}


def opened(server):
    """Calvinball for two, with the opening posted by the host."""
    ada, ben = server.table("calvinball", people=2)
    state = ada.get()
    return ada, ben, ada.move(state, state["offers"][0]["move"]).json()


def test_the_games_are_listed_with_their_house_rules(server):
    games = {game["name"]: game for game in server.http.get("/api/games").json()["games"]}
    assert set(games) == set(GAMES)
    [dice] = [rule for rule in games["nerdball"]["options"] if rule["name"] == "dice"]
    assert dice["choices"] == ["as-written", "fair-fight", "relentless"]
    assert dice["default"] == "as-written"


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_each_game_can_be_played_to_its_end_from_the_offers(server, game, real_dice, short):
    options = short if game == "nerds-unite" else GAMES[game]
    players = server.table(game, people=2, bots=1, options=options, real_dice=real_dice)
    state = play_out(players, Random(1))
    assert (state["status"], state["waiting"], state["offers"]) == ("over", [], [])
    assert state["result"]["headline"]
    rolls = [roll for move in players[0].get("/export")["moves"] for roll in move["rolls"]]
    assert rolls
    assert all(1 <= roll["face"] <= roll["sides"] for roll in rolls)


def test_a_new_table_seats_its_host_and_gives_an_absolute_link(server):
    answer = server.http.post("/api/tables", json={"game": "nerdball", "name": "Ada"})
    assert answer.status_code == 201
    seated = answer.json()
    assert seated["seat"] == 0
    assert seated["link"] == f"{server.url}/t/{seated['table']}/seat/{seated['token']}"
    state = Player(server, seated).get()
    assert (state["status"], state["host"], state["waiting"], state["offers"]) == (
        "lobby",
        0,
        [],
        [],
    )


def test_a_bot_gets_a_seat_but_no_token(server):
    [ada] = server.table("nerdball", start=False)
    answer = ada.request("POST", "/seats", {"bot": "random"})
    assert (answer.status_code, answer.json()) == (201, {"table": ada.table, "seat": 1})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess", "name": "Ada"}, "chess"),
        ({"game": "nerdball"}, "name"),
        ({"game": "nerdball", "name": "  "}, "blank"),
        ({"game": "nerdball", "name": "A\0"}, "cannot be stored"),
        ({"game": "nerdball", "name": "A" * 41}, "40"),
        ({"game": "nerdball", "name": "Ada", "options": {"dice": "loaded"}}, "fair-fight"),
        ({"game": "nerdball", "name": "Ada", "options": {"dise": "relentless"}}, "dise"),
        ({"game": "nerdball", "name": "Ada", "settings": {"timezone": "../x"}}, "time zone"),
        ({"game": "nerds-unite", "name": "Ada", "options": {"deck": 3}}, "deck"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_cause(server, body, cause):
    answer = server.http.post("/api/tables", json=body)
    assert (answer.status_code, answer.json()["error"]) == (400, "bad_input")
    assert cause in answer.json()["message"]


def test_a_game_does_not_start_short_of_players(server):
    [ada] = server.table("nerds-unite", start=False)
    assert "2 to 6" in ada.request("POST", "/start").json()["message"]
    assert ada.get()["status"] == "lobby"


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"seen": 0}, 409, "stale"),
        ({"seen": 10**6}, 409, "stale"),
        ({"seen": "soon"}, 400, "bad_input"),
        ({"move": []}, 400, "bad_input"),
        ({"move": {}}, 400, "bad_input"),
        ({"move": {"type": "cheat"}}, 422, "illegal_move"),
        ({"move": POST | {"narration": 7}}, 400, "bad_input"),
        ({"move": POST | {"narration": "x" * 50_000}}, 400, "bad_input"),
        ({"move": POST | {"naration": "lost?"}}, 400, "bad_input"),
        ({"move": POST | {"dock": 3}}, 422, "illegal_move"),
        ({"entropy": "\0"}, 400, "bad_input"),
        ({"seat": 0}, 403, "not_allowed"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(server, change, status, code):
    _, ben, state = opened(server)
    before = ben.get()
    answer = ben.request("POST", "/moves", {"seen": state["seq"], "move": POST} | change)
    assert (answer.status_code, answer.json()["error"]) == (status, code)
    assert ben.get() == before


def test_a_move_out_of_turn_is_illegal(server):
    ada, _, state = opened(server)
    assert ada.move(state, POST).json() == {
        "error": "illegal_move",
        "message": "It is not your turn.",
    }


def test_many_clicks_at_once_make_one_move(server):
    _, ben, state = opened(server)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: ben.move(state, POST), range(8)))
    assert {(answer.status_code, answer.json()["seq"]) for answer in answers} == {
        (200, state["seq"] + 1)
    }


def test_the_log_comes_a_page_at_a_time_and_has_every_post_once(server):
    ada, ben, state = opened(server)
    for number in range(120):
        state = (ben, ada)[number % 2].move(state, POST | {"narration": f"n{number}"}).json()
    told, after, pages = [], 0, 0
    while after is not None:
        page = ada.get(f"/events?after={after}")
        told += [line["prose"]["Narration"] for line in page["events"] if line["prose"]]
        after, pages = page["next"], pages + 1
    assert told == [f"n{number}" for number in range(120)]
    assert pages == 3
    assert ada.get(f"/events?after={10**30}") == {"events": [], "next": None}


def test_each_seat_sees_its_own_hand_and_a_spectator_none(server):
    players = server.table("nerds-unite", people=3)
    for player in players:
        assert all(card["name"] for card in player.get()["view"]["hand"])
    assert sum(len(player.get()["view"]["hand"]) for player in players) >= 6
    watched = server.http.get(players[0].path).json()
    assert (watched["seat"], watched["view"]["hand"], watched["offers"]) == (None, [], [])


def test_a_hint_is_a_move_on_offer_with_a_reason(server):
    players = server.table("nerds-unite", people=2)
    mover = players[players[0].get()["waiting"][0]]
    hint = mover.get("/hint")
    assert hint["reason"]
    assert mover.move(mover.get(), hint["move"]).status_code == 200


def test_chat_leaves_a_move_fresh_and_can_be_hidden(server):
    ada, ben, state = opened(server)
    ben.request("POST", "/chat", {"text": "rude"}).raise_for_status()
    ada.request("POST", "/hidden", {"stream": "chat", "number": 1}).raise_for_status()
    assert ada.get()["seq"] == state["seq"]
    assert [said["text"] for said in ada.get("/chat")["messages"]] == ["(hidden)"]


def test_a_rematch_brings_both_players_to_one_new_lobby(server):
    ada, ben = server.table("nerdball", people=2, bots=1, options={"dice": "fair-fight"})
    ada.move(state := ada.get(), fill(state["offers"][0], Random(1))).raise_for_status()
    ada.request("POST", "/close").raise_for_status()
    again = [Player(server, each.request("POST", "/rematch").json()) for each in (ben, ada)]
    state = again[1].get()
    assert again[0].table == again[1].table == ada.get()["rematch"]
    assert [seat["name"] for seat in state["seats"]] == ["Ben", "Abacus", "Ada"]
    assert state["options"]["dice"] == "fair-fight"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/api/nothing", 404), ("GET", "/api/tables/%00", 404), ("PUT", "/api/games", 405)],
)
def test_a_wrong_address_gets_the_usual_error_shape(server, method, path, status):
    answer = server.http.request(method, path)
    assert (answer.status_code, set(answer.json())) == (status, {"error", "message"})

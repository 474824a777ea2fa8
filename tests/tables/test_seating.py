import pytest

from lunchtable.engine import BadInput, IllegalMove
from lunchtable.tables import absence, chat, lobby, play, seating
from lunchtable.tables.errors import NotAllowed, NotNow, NotSeated, Stale
from lunchtable.tables.snapshot import Settings
from tests.support.club import ADA, BEN, CY, DEE

OPEN, PLAY, INTRODUCE = {"type": "open"}, {"type": "play"}, {"type": "introduce"}


def bots(sitting):
    return [seat["bot"] for seat in sitting.state()["seats"]]


def test_names_are_tidied_and_told_apart(club):
    sitting = club.sit("nerdball", people=1, start=False)
    for token, name in ("x", " ada "), ("y", "Ada"), ("z", "Mary\n Jane"):
        sitting.do(seating.join, token, name)
    assert sitting.table.names == ["Ada", "ada 2", "Ada 3", "Mary Jane"]


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\x1b[2J", "a\0", "\u202eadA", "\ud800"])
def test_a_name_that_cannot_be_shown_is_refused(club, name):
    with pytest.raises(BadInput):
        club.sit("nerdball", start=False).do(seating.join, "x", name)


def test_a_full_or_started_table_seats_nobody(club):
    with pytest.raises(NotNow, match="full"):
        club.sit("nerds-unite", people=6, start=False).do(seating.add_bot, ADA)
    with pytest.raises(NotNow, match="you can watch"):
        club.sit("nerds-unite").do(seating.join, CY, CY)


def test_the_host_changes_house_rules_in_the_lobby_alone(club):
    sitting = club.sit("nerdball", start=False)
    with pytest.raises(NotAllowed):
        sitting.do(lobby.configure, BEN, {"dice": "relentless"})
    sitting.do(lobby.configure, ADA, {"dice": "relentless"})
    sitting.do(lobby.configure, ADA, {"target": "next-nerd-in"}, Settings(real_dice=True))
    sitting.do(play.start, ADA)
    state = sitting.state()
    assert state["options"] == {"dice": "relentless", "target": "next-nerd-in"}
    assert state["settings"]["real_dice"]
    with pytest.raises(NotNow):
        sitting.do(lobby.configure, ADA, {})


def test_in_the_lobby_seats_move_up_and_the_next_person_hosts(club):
    sitting = club.sit("nerdball", people=1, bots=1, start=False)
    sitting.do(seating.join, BEN, BEN)
    table = sitting.do(seating.remove, ADA, 0)
    assert (table.names, table.record.host, table.viewer(ADA)) == (["Abacus", "Ben"], 1, None)


def test_a_double_click_on_remove_sends_one_person_away(club):
    sitting = club.sit("nerdball", people=3, start=False)
    sitting.do(seating.remove, ADA, 1, BEN)
    with pytest.raises(Stale):
        sitting.do(seating.remove, ADA, 1, BEN)
    assert sitting.table.names == [ADA, CY]


def test_a_bot_plays_on_for_whoever_is_removed_from_a_game(club):
    sitting = club.sit("nerds-unite", people=3)
    with pytest.raises(NotAllowed):
        sitting.do(seating.remove, BEN, 2)
    sitting.do(seating.remove, ADA, 2)
    with pytest.raises(NotSeated):
        sitting.do(seating.take_back, CY)
    with pytest.raises(NotNow, match="its bot stays"):
        sitting.do(seating.remove, ADA, 2)
    assert bots(sitting) == [False, False, True]
    assert sitting.play().record.status == "over"


def test_people_drop_in_and_out_without_spoiling_a_post(club, lunchtable):
    sitting = club.sit("calvinball", options={"first_to": 0})
    seen = sitting.send(ADA, OPEN).record.seq
    sitting.do(seating.join, CY, CY)
    sitting.do(seating.remove, ADA, 0)
    sitting.send(BEN, PLAY, seen)
    assert (sitting.waiting, sitting.state()["host"]) == ([2], 1)
    assert {"Cy sat down.", "Ada left the table."} <= set(sitting.said())
    sitting.send(CY, PLAY)
    assert lunchtable("verify", "-", "--json", stdin=sitting.export()).json["replayed"]


def test_an_empty_drop_in_table_waits_for_its_next_host(club):
    sitting = club.sit("calvinball", people=1)
    assert sitting.do(seating.remove, ADA, 0).record.status == "playing"
    assert sitting.do(seating.join, BEN, BEN).is_host(BEN)
    assert sitting.waiting == [1]


def test_a_seat_is_handed_to_a_bot_and_taken_back(club):
    sitting = club.sit("nerdball")
    sitting.do(absence.hand_to_bot, BEN, 1)
    assert sitting.state(BEN)["offers"] == []
    with pytest.raises(IllegalMove, match="Take it back"):
        sitting.send(BEN, INTRODUCE)
    sitting.wait()
    sitting.do(seating.take_back, BEN)
    assert [(move.seat, move.by) for move in sitting.moves] == [(1, "bot")]
    assert bots(sitting) == [False, False]


def test_while_the_host_is_here_only_the_host_hands_over_anothers_seat(club):
    sitting = club.sit("nerdball", people=3)
    club.now += seating.HOST_GONE_SECONDS
    sitting.do(chat.say, ADA, "Still here")
    with pytest.raises(NotAllowed):
        sitting.do(absence.hand_to_bot, BEN, 2)
    sitting.do(absence.hand_to_bot, ADA, 2)
    assert bots(sitting) == [False, False, True]


@pytest.mark.parametrize("absent", [0, 3], ids=["the host", "another"])
def test_with_the_host_gone_it_takes_all_the_others(club, absent):
    sitting = club.sit("nerdball", people=4)
    club.now += seating.HOST_GONE_SECONDS
    *first, last = [BEN, CY, DEE][: 3 if absent == 0 else 2]
    for token in first * 2:
        sitting.do(absence.hand_to_bot, token, absent)
    assert not any(bots(sitting))
    assert sum("asks for a bot" in text for text in sitting.said()) == len(first)
    sitting.do(absence.hand_to_bot, last, absent)
    assert bots(sitting) == [seat == absent for seat in range(4)]


def test_a_move_by_the_absent_player_undoes_the_votes(club):
    sitting = club.sit("nerdball", people=4)
    club.now += seating.HOST_GONE_SECONDS
    sitting.do(absence.hand_to_bot, BEN, 3)
    sitting.send(DEE, sitting.any_move(DEE))
    sitting.do(absence.hand_to_bot, CY, 3)
    assert not any(bots(sitting))


def test_one_device_plays_each_of_its_seats_in_turn(club):
    sitting = club.sit("calvinball", people=1, options={"first_to": 0}, start=False)
    for name in BEN, CY:
        sitting.do(seating.share_device, ADA, name)
    sitting.do(play.start, ADA)
    for move in OPEN, PLAY, PLAY, PLAY:
        seen = sitting.table.record.seq
        sitting.send(ADA, move, seen)
        sitting.send(ADA, move, seen)  # a double click must not play the next person's turn
    sitting.send(ADA, PLAY, seat=2)
    assert [move.seat for move in sitting.moves] == [0, 1, 2, 0, 2]

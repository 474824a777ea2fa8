import sqlite3
import stat
from contextlib import closing

import pytest

from lunchtable.tables.actions.talk import chat
from tests.support.club import ADA, Club, Sitting, moves_made


def test_list_shows_every_table_even_an_unreadable_one(own_club, lunchtable):
    damaged = own_club.sit("nerdball")
    own_club.now += 60
    good = own_club.sit("calvinball", start=False)
    own_club.sql("UPDATE tables SET snapshot = '{' WHERE id = :id", id=damaged.id)

    first, second = lunchtable("db", "list", "--db", own_club.address, "--json").json["tables"]
    assert first == {
        "table": good.id,
        "game": "calvinball",
        "status": "lobby",
        "updated": "2026-10-15T12:01:00Z",
        "players": ["Ada", "Ben"],
        "problem": None,
    }
    assert f"Table {damaged.id} cannot be opened" in second["problem"]
    assert "Ada, Ben" in lunchtable("db", "list", "--db", own_club.address).out


@pytest.mark.parametrize("seat", ["1", "ben"])
def test_link_gives_a_seat_a_new_token_and_tells_the_table(own_club, lunchtable, seat):
    sitting = own_club.sit("nerdball")
    token = lunchtable("db", "link", sitting.id, seat, "--db", own_club.address).out.split("/")[-1]
    assert (sitting.table.seats_of(token.strip()), sitting.table.seats_of("Ben")) == ([1], [])
    assert "operator made a new seat link for Ben" in sitting.said()[-1]
    assert "1 (Ben)" in lunchtable("db", "link", sitting.id, "7", "--db", own_club.address).err


def test_delete_deletes_all_that_are_named_or_none(own_club, lunchtable):
    doomed, spared = own_club.sit("nerdball"), own_club.sit("nerdball")
    ran = lunchtable("db", "delete", doomed.id, "mistyped", "--db", own_club.address)
    assert (ran.code, ran.err) == (
        2,
        "There is no table or deck 'mistyped', so nothing was deleted. "
        "`db list` shows their ids.\n",
    )
    assert lunchtable("db", "delete", doomed.id, "--db", own_club.address).code == 0
    assert [row.id for row in own_club.repository.store.every_table()] == [spared.id]


def test_a_game_survives_a_copy_there_and_back(db, tmp_path, lunchtable):
    with closing(Club(tmp_path / "first.db")) as first:
        sitting = first.sit("nerds-unite")
        sitting.play(until=moves_made(20))
        sitting.do(chat.say, ADA, "Moving house")
        for source, target in (first.address, db), (db, tmp_path / "last.db"):
            assert lunchtable("db", "copy", source, target).out.startswith("Tables copied: 1.")
        with closing(Club(tmp_path / "last.db")) as last:
            moved = Sitting(last, sitting.id)
            assert moved.export(ADA) == sitting.export(ADA)
            assert moved.play().record.status == "over"


def test_copy_overwrites_nothing(own_club, tmp_path, lunchtable):
    played, _ = own_club.sit("nerdball"), own_club.sit("nerdball")
    lunchtable("db", "copy", own_club.address, tmp_path / "old.db")
    played.play(until=moves_made(3))
    ran = lunchtable("db", "copy", tmp_path / "old.db", own_club.address)
    assert ran.code == 1
    assert "Tables copied: 0. Already there: 1." in ran.out
    assert played.id in ran.out
    assert len(played.moves) == 3


def test_a_backup_holds_what_is_committed_while_a_move_is_being_written(tmp_path, lunchtable):
    backup = tmp_path / "back up?.db"
    with closing(Club(tmp_path / "live.db")) as live:
        sitting = live.sit("nerdball")
        sitting.play(until=moves_made(5))
        with closing(sqlite3.connect(live.address)) as writing:
            writing.execute("DELETE FROM entries")
            assert lunchtable("db", "backup", backup, "--db", live.address).code == 0
        with closing(Club(backup)) as restored:
            assert Sitting(restored, sitting.id).export() == sitting.export()
        again = lunchtable("db", "backup", backup, "--db", live.address)
    assert (again.code, "File exists" in again.err) == (2, True)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "command",
    ["list --db a/b.db", "delete x --db b.db", "backup c.db --db b.db", "copy b.db c.db"],
)
def test_a_mistyped_path_makes_no_database(command, tmp_path, monkeypatch, lunchtable):
    monkeypatch.chdir(tmp_path)
    ran = lunchtable("db", *command.split())
    assert (ran.code, "b.db: No such file" in ran.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_another_programs_database_is_left_as_it_is(tmp_path, lunchtable):
    path = tmp_path / "recipes.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("CREATE TABLE soups (name)")
    before = path.read_bytes()
    ran = lunchtable("db", "list", "--db", path)
    assert (ran.code, "never been used by lunchtable" in ran.err) == (2, True)
    assert path.read_bytes() == before


def test_an_address_that_cannot_be_used_does_not_show_its_password(tmp_path, lunchtable):
    for address in f"postgresql://me:hunter2@/x?host={tmp_path}", "mysql://me:hunter2@/x":
        ran = lunchtable("db", "list", "--db", address)
        assert ran.code == 2
        assert "hunter2" not in ran.err

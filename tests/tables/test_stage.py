"""What has happened since a seat last acted."""

from dataclasses import replace

import pytest

from lunchtable.engine import BadInput
from lunchtable.kit.stage import Beat
from lunchtable.tables.actions.people import absence
from lunchtable.tables.actions.talk import reactions
from lunchtable.tables.exports.best_loved import best_loved
from lunchtable.tables.views import stage
from tests.support.club import ADA, BEN, CY
from tests.tables.courtesy import PASS, in_courtesy

OPEN, ENDLESS = {"type": "open"}, {"first_to": 0}


def since(sitting, seat):
    return stage.since(stage.tell(sitting.table, seat, sitting.log), (seat,))


def post(sitting, token, words):
    return sitting.send(token, {"type": "play", "narration": words})


def test_it_begins_with_ones_own_last_move_and_keeps_the_last_words_of_a_person(club):
    sitting = club.sit("calvinball", people=2, bots=2, options=ENDLESS)
    sitting.send(BEN, OPEN)
    post(sitting, ADA, "Mine")
    post(sitting, BEN, "Theirs")
    sitting.wait()
    told = since(sitting, 0)
    assert [each.name for each in told] == [ADA, BEN, "Abacus", "Beaker"]
    assert list(stage.essential(told, (0,))[0].beat.words.values()) == ["Theirs"]


def test_a_stand_ins_move_is_marked_and_does_not_count_as_acting(club):
    sitting = club.sit("calvinball", options=ENDLESS)
    sitting.send(ADA, OPEN)
    post(sitting, BEN, "Missed")
    sitting.do(absence.hand_to_bot, ADA, 0)
    sitting.wait()
    moves = [(t.name, t.stand_in) for t in since(sitting, 0) if t.kind == "move"]
    assert moves == [(ADA, False), (BEN, False), (ADA, True)]


def test_a_pass_clears_nothing_from_the_stage(club):
    sitting = in_courtesy(club)
    before = since(sitting, 1)
    sitting.send(BEN, PASS)
    assert since(sitting, 1) == before != []


def test_a_game_that_says_nothing_about_the_stage_gets_a_beat_a_move(club):
    sitting = club.sit("calvinball", options=ENDLESS)
    table = sitting.send(ADA, {**OPEN, "narration": "Hello"})
    table.spec = replace(table.spec, package="lunchtable.engine")
    [told] = stage.tell(table, None, table.new_entries)
    assert (told.beat.outcome, told.beat.words) == (sitting.said()[-1], {"Narration": "Hello"})


@pytest.mark.broken_stage
@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("def beats(lines, names) yield", "SyntaxError"),
        ("def beats(lines, names): yield lines[0].data['bye']\nstanding = beats", "KeyError"),
    ],
)
def test_a_broken_stage_is_logged_once_and_its_game_is_told_plainly(
    club, tmp_path, monkeypatch, caplog, source, error
):
    package = tmp_path / f"broken_by_{error}"
    package.mkdir()
    (package / "stage.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    sitting = club.sit("calvinball", options=ENDLESS)
    table = sitting.send(ADA, {**OPEN, "narration": "Hello"})
    table.spec = replace(table.spec, name=package.name, package=package.name)
    for _ in range(2):
        [told] = stage.tell(table, None, table.new_entries)
        assert told.beat.words == {"Narration": "Hello"}
    [record] = caplog.records
    assert package.name in record.message
    assert error in caplog.text
    assert stage.standing(table) == ""


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([], [{"Narration": "Hello"}]),
        ({1: Beat("One.")}.values(), [{"Narration": "Hello"}]),
        ([Beat("One."), Beat("Two.")], [{"Narration": "Hello"}, {}]),
        ([Beat("One."), Beat("Two.", {"Said": "Hello"})], [{}, {"Said": "Hello"}]),
        ([Beat("One.", {"Narration": "HELLO"})], [{"Narration": "HELLO"}]),
    ],
)
def test_words_that_a_games_beats_leave_out_are_still_told(club, monkeypatch, given, words):
    sitting = club.sit("calvinball", options=ENDLESS)
    table = sitting.send(ADA, {**OPEN, "narration": "Hello"})
    monkeypatch.setattr(table.spec.part("stage"), "beats", lambda lines, names: given)
    assert [each.beat.words for each in stage.tell(table, None, table.new_entries)] == words


def test_each_person_counts_once_toward_the_best_loved_lines(club):
    sitting = club.sit("calvinball", people=3, options=ENDLESS)
    sitting.send(CY, OPEN)
    post(sitting, ADA, "Good")
    seq = post(sitting, BEN, "Better").record.seq
    bare, good, better = sitting.moves
    for token in ADA, BEN, CY:  # a move without words can be reacted to, but is no line
        sitting.do(reactions.react, token, bare, "😂")
    with pytest.raises(BadInput, match="not a move"):
        sitting.do(reactions.react, ADA, sitting.log[0], "😂")
    for emoji in "😂", "😮", "👏":
        sitting.do(reactions.react, BEN, good, emoji)
    for token in ADA, "a spectator":
        sitting.do(reactions.react, token, better, "❤")
    loved = best_loved(club.repository, sitting.table)
    assert loved == [
        (BEN, {"Narration": "Better"}, {"❤️": 2}),
        (ADA, {"Narration": "Good"}, {"👏": 1}),
    ]
    assert sitting.table.record.seq == seq
    assert "❤" not in sitting.row.snapshot
    assert b"Best loved" in sitting.export(None, "markdown")


def test_a_roll_that_was_not_final_makes_way_for_the_next_move():
    def roll(seq, interim):
        return stage.LoggedBeat(
            f"{seq}-0", "move", seq, Beat("A roll", interim=interim), seq, seat=1
        )

    told = [roll(1, False), roll(2, True), roll(3, True)]
    assert [each.seq for each in stage.since(told, (0,))] == [1, 3]
    assert [each.seq for each in stage.since([*told, roll(4, False)], (0,))] == [1, 4]

"""Bots' moves are checked like people's."""

from dataclasses import replace

import pytest

from lunchtable.tables import bots
from tests.support.club import GAMES, LONGER, moves_made


@pytest.mark.parametrize("game", GAMES)
def test_our_own_bots_and_narrators_pass_the_check(club, caplog, game):
    sitting = club.sit(game, people=1, bots=2, options=LONGER.get(game))
    sitting.play(moves_made(60))
    assert any(entry.by == "bot" for entry in sitting.moves)
    assert not caplog.records


def test_a_narrator_that_fails_does_not_stop_its_bot(club, caplog):
    sitting = club.sit("calvinball", people=1, bots=1, options=LONGER["calvinball"])
    table = sitting.play(bots.ready_bots)

    def play(table):
        table.spec = replace(table.spec, narrator=lambda *_: 1 / 0)
        bots.play_bots(table)

    assert sitting.do(play).record.seq > table.record.seq
    assert "ZeroDivisionError" in caplog.text

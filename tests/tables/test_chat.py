import json

import pytest

from lunchtable.engine import BadInput
from lunchtable.tables import chat, outbound, words
from lunchtable.tables.errors import NotAllowed, NotSeated
from lunchtable.tables.exports import FORMATS
from tests.support.club import ADA, BEN, CY, LONGER


def everything(sitting, token):
    table = sitting.table
    lines = outbound.lines(table, table.viewer(token), sitting.log)
    return repr([sitting.state(token), lines, [sitting.export(token, each) for each in FORMATS]])


@pytest.mark.parametrize("game", ["calvinball", "nerdball"])
def test_a_hidden_text_reaches_nobody_but_its_author(club, game, lunchtable):
    sitting = club.sit(game, people=3, options=LONGER.get(game))
    sitting.play(words="Rude")
    written = [move for move in sitting.moves if "Rude" in move.move.values()]
    assert "Rude" in everything(sitting, None)
    sitting.do(lambda table: [words.hide_prose(table, ADA, move) for move in written])

    assert "Rude" not in everything(sitting, None)
    readable = [move for move in json.loads(sitting.export(BEN))["moves"] if "Rude" in repr(move)]
    assert {move["seat"] for move in readable} == {1}
    assert lunchtable("verify", "-", stdin=sitting.export()).code == 0


def test_only_the_host_hides_and_only_what_was_written(club):
    sitting = club.sit("calvinball")
    sitting.send(BEN, {"type": "open", "narration": "Rude"})
    sitting.send(ADA, {"type": "play"})
    written, bare = sitting.moves
    with pytest.raises(NotAllowed):
        sitting.do(words.hide_prose, BEN, written)
    with pytest.raises(BadInput, match="Nothing was written"):
        sitting.do(words.hide_prose, ADA, bare)
    for _ in range(2):
        sitting.do(words.hide_prose, ADA, written)
    assert sitting.said().count("Ada hid a text.") == 1


def test_chat_is_for_the_seated_and_the_host_can_hide_it(club):
    sitting = club.sit("nerdball")
    for text in "Hello", "Rude":
        sitting.do(chat.say, BEN, text)
    with pytest.raises(NotSeated):
        sitting.do(chat.say, CY, "Let me in")
    with pytest.raises(NotAllowed):
        sitting.do(words.hide_chat, BEN, 1)
    with pytest.raises(BadInput, match="no chat message 3"):
        sitting.do(words.hide_chat, ADA, 3)
    sitting.do(words.hide_chat, ADA, 2)
    said = json.loads(sitting.export())["chat"]
    assert [(said["name"], said["text"]) for said in said] == [(BEN, "Hello"), (BEN, "(hidden)")]

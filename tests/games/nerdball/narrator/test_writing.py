from random import Random

import pytest

from lunchtable.games.nerdball.rules.moves import Stand
from tests.games.nerdball.gym import after_a_hit, finish_turn, gym, narrating, played, throw
from tests.support.scripted import NAMES, play


def test_the_narrator_writes_about_the_characters_in_play():
    game = after_a_hit()
    texts = {narrating(game, 0, Random(seed)).text for seed in range(60)}
    assert len(texts) > 20
    assert all("Brick" in text and "{" not in text for text in texts)
    assert all("Polly" in text or "Footnote" in text for text in texts)
    assert any("Oboe Kevin" in text for text in texts)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("out", [(), (0,)])
def test_five_hits_in_a_row_are_dodged_in_five_ways(out, seed):
    game, rng = gym(out=out, bowl=[8] * 6, dice="relentless"), Random(seed)
    dodges = set()
    for _ in range(5):
        throw(game, 8, 2, 5)
        if Stand() in game.moves(0):
            play(game, 0, Stand())
        dodges.add(narrating(game, 0, rng).dodge)
        finish_turn(game)
    assert len(dodges) == 5


def test_a_full_table_of_bots_repeats_no_name_and_keeps_prose_out_of_its_events():
    game, events = played(8, narrating, seed=1)
    names = [player.sheet.nerd_name for player in game.players] + [c.name for c in game.casualties]
    assert len(set(names)) == len(names)
    assert all(player.epilogue for player in game.players)
    log = repr([(event, event.sentence(NAMES)) for event in events])
    assert not [name for name in names if name in log]

import pytest

from lunchtable.engine import BadInput, offers
from tests.games.nerdball.gym import after_a_hit
from tests.support.scripted import NAMES, play, send


def test_the_prompt_uses_the_bully_the_nickname_the_nerd_just_hit_and_an_earlier_flashback():
    game = after_a_hit()
    text, earlier, casualty = offers(game.moves(0), game.view(0), NAMES)[0].fields
    for name in ("Brick", "Footnote", "Oboe Kevin", "Memory 1"):
        assert name in text.label + text.help
    assert (earlier.choices, casualty.labels) == ((0, 1), ("No", "Oboe Kevin"))


def test_a_flashback_links_only_to_what_is_there():
    game = after_a_hit()
    with pytest.raises(BadInput, match="one of: 0, 1"):
        send(game, 0, {"type": "tell", "text": "Soup", "earlier": 2})
    play(game, 0, send(game, 0, {"type": "tell", "text": "Soup", "earlier": "1", "casualty": "1"}))
    told = game.players[0].flashbacks[-1]
    assert (told.earlier, told.casualty) == (1, 1)

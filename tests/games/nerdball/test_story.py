from lunchtable.games.nerdball import story
from lunchtable.games.nerdball.rules.moves import Name, Reroll, Tell
from lunchtable.kit.story import Quote
from tests.games.nerdball.gym import give, gym, throw
from tests.support.scripted import NAMES, play


def test_the_yearbook_keeps_a_crossed_out_flashback():
    game = give(gym(), 0, "+")
    throw(game, 8, 2, 5)
    play(game, 0, Reroll(1, "nerd"), [3])
    play(game, 0, Name("Oboe Kevin"))
    play(game, 0, Tell("Soup", earlier=1, casualty=1))
    first, second = [b for b in story.tell(game.view(None), NAMES, []) if isinstance(b, Quote)]
    assert (first.text, first.crossed_out, second.crossed_out) == ("Memory 1", True, False)
    assert "connected to flashback 1, featuring Oboe Kevin" in second.caption

"""Prompts, the narrator, the yearbook, the terminal board and the lab's figures."""

from collections import Counter
from random import Random

import pytest
from rich.console import Console

from lunchtable.engine import BadInput, offers
from lunchtable.engine.narration import narrated
from lunchtable.games.nerdball import stats, story, terminal
from lunchtable.games.nerdball.rules.moves import Name, Reroll, Stand, Tell
from lunchtable.games.nerdball.spec import SPEC
from lunchtable.kit.story import Quote
from tests.games.nerdball.gym import finish_turn, give, gym, played, throw
from tests.support.scripted import NAMES, play, send


def after_a_hit(moods="+"):
    game = gym()
    throw(game, 8, 2, 5)
    play(game, 0, Name("Oboe Kevin"))
    return give(game, 0, moods)


def narrating(game, seat, rng):
    view = game.view(seat)
    return narrated(SPEC, SPEC.bot(view, game.moves(seat), rng), view, NAMES, rng)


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


def test_the_yearbook_keeps_a_crossed_out_flashback():
    game = give(gym(), 0, "+")
    throw(game, 8, 2, 5)
    play(game, 0, Reroll(1, "nerd"), [3])
    play(game, 0, Name("Oboe Kevin"))
    play(game, 0, Tell("Soup", earlier=1, casualty=1))
    first, second = [b for b in story.tell(game.view(None), NAMES, []) if isinstance(b, Quote)]
    assert (first.text, first.crossed_out, second.crossed_out) == ("Memory 1", True, False)
    assert "connected to flashback 1, featuring Oboe Kevin" in second.caption


def test_the_terminal_shows_the_dice_and_obeys_nothing_in_a_players_text():
    game = after_a_hit()
    play(game, 0, Tell("[red]Soup\x1b[2J"))
    console = Console(width=100, color_system=None)
    with console.capture() as screen:
        console.print(terminal.board(game.view(0), 0, NAMES))
    assert "2d4  2d6" in screen.get()
    assert "[red]Soup\ufffd[2J" in screen.get()


def test_the_lab_counts_as_many_rerolls_as_there_are_crossed_out_flashbacks():
    game, events = played(4, narrating, seed=2, dice="fair-fight")
    counts = Counter()
    stats.count(game, events, counts)
    totals = {row.label: row.total for row in list(stats.breakdowns(counts))[1].rows}
    crossed = Counter(f.positive for p in game.players for f in p.flashbacks if f.crossed_out)
    assert crossed.total() > 0
    assert (totals["Rerolls by nerds"], totals["Rerolls by bullies"]) == (
        crossed[True],
        crossed[False],
    )

import re
from random import Random

import pytest

from lunchtable.engine.muse import Heard, Memory, Muse
from lunchtable.games.nerdball.narrator.writing import narrate
from lunchtable.games.nerdball.rules.moves import Epilogue, Name, Tell
from tests.games.nerdball.gym import after_a_hit, gym, narrating, played, throw
from tests.support.scripted import NAMES, play


def sitting(players, seed, **options):
    """Bots' moves through sixty throws at one table, in as many games as that takes."""
    muse, moves, people, throws = Muse(seed, str(seed), Memory()), [], set(), 0

    def choose(game, seat, rng):
        nonlocal throws
        throws += game.view(seat).stage == "picking"
        move = narrating(game, seat, muse if throws <= 60 else rng)
        moves.extend([move] * (throws <= 60))
        return move

    while throws < 60:
        game, _ = played(players, choose, muse.random(), **options)
        people |= {casualty.name for casualty in game.casualties}
        for sheet in (player.sheet for player in game.players):
            people |= {sheet.nerd_name, sheet.bully_name, sheet.nickname, sheet.nerd_club}
    return moves, re.compile("|".join([*map(re.escape, sorted(people, key=len)[::-1]), r"\d+"]))


def repeated_share(moves, names):
    texts = [move.dodge if isinstance(move, Name) else getattr(move, "text", "") for move in moves]
    sentences = [s for text in texts for s in re.split(r"(?<=[.!?])\s", names.sub("_", text)) if s]
    assert len(sentences) > 60
    return 1 - len(set(sentences)) / len(sentences)


@pytest.mark.parametrize("dice", ["as-written", "fair-fight", "relentless"])
@pytest.mark.parametrize("players", [3, 8])
def test_sixty_throws_repeat_no_flashback_and_few_sentences(players, dice):
    moves, names = sitting(players, seed=1, dice=dice)
    flashbacks = [names.sub("_", move.text) for move in moves if isinstance(move, Tell)]
    assert len(set(flashbacks)) == len(flashbacks) > 30
    assert repeated_share(moves, names) < 0.15


def test_the_narrator_writes_about_the_characters_in_play():
    game, muse = after_a_hit(), Muse.of(Random(0))
    texts = [narrating(game, 0, muse).text for _ in range(60)]
    assert all("Brick" in text and "{" not in text for text in texts)
    assert all("Polly" in text or "Footnote" in text for text in texts)
    assert any("Oboe Kevin" in text for text in texts)


def test_a_flashback_tells_of_both_nerds_hit_after_a_tie():
    game = gym()
    throw(game, 8, 5, 5)
    throw(game, 6, 2)
    play(game, 0, Name("Kevin"))
    play(game, 0, Name("Priya"))
    assert all("Kevin and Priya" in narrating(game, 0, Random(seed)).text for seed in range(9))


def test_an_epilogue_tells_who_won():
    game = gym(bowl=[8], box=[8, 8])
    throw(game, 8, 1, 5)
    texts = [narrate(game.view(0), Epilogue(), NAMES, Random(n))["text"] for n in range(40)]
    assert any("bullies won" in text for text in texts)
    assert not any("nerds won" in text for text in texts)


@pytest.mark.parametrize("heading", ["Flashback", "Hit"])
def test_what_a_person_wrote_is_picked_up_once(heading):
    game, muse = after_a_hit(), Muse(1, "table", Memory(heard=[Heard(7, 1, heading, "{Soup}")]))
    assert ["{Soup}" in narrating(game, 0, muse).text for _ in range(2)] == [True, False]
    assert muse.quoted == [7]


def test_a_full_table_of_bots_repeats_no_name_and_keeps_prose_out_of_its_events():
    muse = Muse.of(Random(1))
    game, events = played(8, lambda game, seat, rng: narrating(game, seat, muse), seed=1)
    names = [player.sheet.nerd_name for player in game.players] + [c.name for c in game.casualties]
    assert len(set(names)) == len(names)
    assert all(player.epilogue for player in game.players)
    log = repr([(event, event.sentence(NAMES)) for event in events])
    assert not [name for name in names if name in log]

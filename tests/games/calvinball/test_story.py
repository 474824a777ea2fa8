import pytest

from lunchtable.games.calvinball import story
from lunchtable.kit.story import Heading, Quote
from tests.games.calvinball.tables import log_of
from tests.support.scripted import NAMES


def test_the_story_has_a_chapter_for_each_match_and_everyones_words(game, records):
    facts, *blocks = story.tell(game.view(None), NAMES, log_of(records))
    assert ("Longest run", "52 Qs by Calvin, as told by Ben") in facts.rows
    assert [block for block in blocks if isinstance(block, Heading | Quote)] == [
        Heading("Match 1"),
        Quote("Roses\nare red", "Poem by Ben"),
        Quote("Whoosh.", "Narration by Ben"),
        Heading("Match 2"),
    ]


@pytest.mark.parametrize(
    ("by", "author"), [("bot", "Ben (a bot)"), ("clock", "the clock, for Ben")]
)
def test_the_story_credits_a_bot_or_the_clock(game, records, by, author):
    facts, *blocks = story.tell(game.view(None), NAMES, log_of(records, by))
    assert Quote("Whoosh.", f"Narration by {author}") in blocks
    assert ("Poems and corollaries", f"{author} 1") in facts.rows
    assert f"Posted by {author}." in repr(blocks)

from msgspec import to_builtins

from lunchtable.games.calvinball import story
from lunchtable.kit.log import Line
from lunchtable.kit.story import Heading, Quote
from tests.support.scripted import NAMES


def test_the_story_has_a_chapter_for_each_match_and_everyones_words(game, records):
    log = [
        Line(seq, 0, event.seat, data.pop("kind"), event.sentence(NAMES), prose, data)
        for seq, record in enumerate(records)
        for event, prose in zip(record.events, record.prose, strict=True)
        for data in [to_builtins(event)]
    ]
    facts, *blocks = story.tell(game.view(None), NAMES, log)
    assert ("Longest run", "52 Qs by Calvin, as told by Ben") in facts.rows
    assert [block for block in blocks if isinstance(block, Heading | Quote)] == [
        Heading("Match 1"),
        Quote("Roses\nare red", "Poem by Ben"),
        Quote("Whoosh.", "Narration by Ben"),
        Heading("Match 2"),
    ]

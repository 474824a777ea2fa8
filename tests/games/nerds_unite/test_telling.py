"""The captions and the story."""

import msgspec
import pytest

from lunchtable.games.nerds_unite import story, wording
from lunchtable.games.nerds_unite.rules.moves import Discard, Roll
from lunchtable.games.nerds_unite.rules.options import HouseRules
from lunchtable.games.nerds_unite.wording.captions import why_not
from lunchtable.kit.log import Line
from lunchtable.kit.story import Heading
from tests.games.nerds_unite.setups import ADA, nerd, open_battle, positions, recorded, said, table
from tests.support.scripted import NAMES, play


@pytest.mark.parametrize("seed", range(5))
def test_a_card_says_why_not_whenever_it_cannot_be_played(seed):
    for game in positions(HouseRules(), 4, seed):
        for seat in game.waiting():
            view = game.view(seat)
            moves = [move for move in game.moves(seat) if not isinstance(move, Discard)]
            if view.phase in ("playing", "courtesy", "fighting"):
                playable = {getattr(move, "card", None) for move in moves}
                for card in view.hand:
                    assert card.id in playable or why_not(view, card)


def test_a_phobia_with_nowhere_to_go_says_so():
    view = table(nerd(["fear"]), nerd(phobias=8), nerd(phobias=8)).view(ADA)
    assert why_not(view, view.hand[0]) == "Everyone else already has 8 phobias."


def test_a_score_is_broken_down_by_what_earned_it():
    ada = nerd(owns=["relic", "comic"], trophies=["coach", "jock", "pitcher", "bully", "bully"])
    assert wording.breakdown(table(ada).view(None).players[ADA]) == [
        ("2 collectibles", 4),
        ("1 gym coach", 2),
        ("2 bullies", 0),
        ("1 jock and 1 pitcher", 1),
    ]


def test_the_log_shows_a_rolls_arithmetic():
    game = table(nerd(["coach"], owns=["comic"]))
    open_battle(game)
    assert said(play(game, ADA, Roll(), [4, 9])) == (
        "Ada rolls 4 and 9, for 13: short of 30. coach has 17 HP left. "
        "Ada sets comic aside, to be lost unless someone wins."
    )


def test_the_story_has_the_winner_first_and_a_chapter_for_each_battle():
    ctx = recorded(1)
    *_, game = positions(HouseRules(), 3, 1, ctx)
    events = [msgspec.to_builtins(event) for event in ctx.events]
    log = [
        Line(1, 0, None, data["kind"], event.sentence(NAMES), data=data)
        for event, data in zip(ctx.events, events, strict=True)
    ]
    blocks = list(story.tell(game.view(None), NAMES, log))
    headings = [block.text for block in blocks if isinstance(block, Heading)]
    monsters = [data["monster"]["name"] for data in events if data["kind"] == "battle-ended"]
    assert headings[1].startswith(NAMES[game.result().winners[0]])
    assert headings[5:] == monsters
    assert len(monsters) > 10

import re
from random import Random

import pytest

from lunchtable.games.calvinball.narrator import writing
from lunchtable.games.calvinball.rules.events import Played
from lunchtable.games.calvinball.rules.field import line_name
from lunchtable.games.calvinball.spec import SPEC
from tests.games.calvinball.tables import QUIET, H, facing, new_game, post, random_posts
from tests.support.scripted import NAMES


def assert_true_to(story, run):
    assert ("scores" in story) == run.goal, story
    assert run.carrier in story, story
    if run.goal:
        assert f"{run.distance} Q" in story
        assert run.toward in story
    else:
        assert line_name(run.end) in story


@pytest.mark.parametrize("rule", [2, 4])
def test_a_poster_writes_about_someone_else(rule):
    game = facing(QUIET)
    post(game, seat=1, then=(1, rule, 4, H, H))
    view, recital = game.view(0), game.moves(0)[0]
    written = repr([SPEC.narrator(view, recital, ["Ada", "Ben"], Random(n)) for n in range(50)])
    assert "Ben" in written
    assert "Ada" not in written


def test_narration_is_true_to_the_play():
    rng = Random(3)
    for view, move, events in random_posts(new_game(short_corollary="backward"), 2000, rng):
        told = SPEC.narrator(view, move, NAMES, rng)["narration"]
        if not isinstance(played := events[-1], Played):
            continue
        assert_true_to(writing.narration(played.play, rng), played.play.run)
        if played.play.rule == 3:
            assert not re.search(r"scores|\d Q", told), "the month is not known yet"
        else:
            assert_true_to(told, played.play.run)


@pytest.mark.parametrize(
    "write", [writing.poem, writing.corollary, writing.invention, writing.opening]
)
@pytest.mark.parametrize("names", [["{name}"], ["{name}", "{0.x}"]])
def test_writing_is_varied_and_uses_the_names_in_play_as_they_are(write, names):
    texts = {write(names, Random(seed)) for seed in range(200)}
    assert len(texts) >= 6
    assert any("{name}" in text for text in texts)

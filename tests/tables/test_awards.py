"""The awards of a finished game."""

from dataclasses import replace

import pytest

from lunchtable.kit.stage import Award
from lunchtable.tables.actions.play import turns
from lunchtable.tables.actions.talk import reactions
from lunchtable.tables.exports.awards import choose, honours
from tests.support.club import ADA, BEN, CY, GAMES


def titles(awards):
    return [(each.seat, each.title) for each in awards]


def test_everyone_gets_one_and_titles_are_not_repeated_while_there_are_others():
    best = [Award(*each, "") for each in [(0, "A"), (0, "B"), (1, "A"), (0, "C"), (1, "D")]]
    spare = [Award(seat, "Spare", "") for seat in range(5)]
    assert titles(choose(best, spare, [0, 1])) == [(0, "A"), (0, "B"), (0, "C"), (1, "D")]
    assert titles(choose(best, spare, [0, 1, 2, 4])) == [
        *[(0, "A"), (1, "D")],
        *[(2, "Spare"), (4, "Spare")],
    ]


@pytest.mark.parametrize("game", GAMES)
def test_each_player_has_an_award_and_the_story_tells_it(club, game, short):
    sitting = club.sit(game, people=3, options=short)
    assert honours(club.repository, sitting.table).awards == ()
    sitting.play()
    awards = honours(club.repository, sitting.table).awards
    assert {award.seat for award in awards} == {0, 1, 2}
    story = sitting.export(None, "html").decode()
    assert story.count("<dt") >= 3 + len(awards)
    assert ">Awards</h2>" in story


def closed_after_three_posts(club):
    sitting = club.sit("calvinball", people=3, options={"first_to": 9})
    sitting.send(ADA, {"type": "open", "narration": "one two three"})
    sitting.send(BEN, {"type": "play", "narration": "four"})
    sitting.do(turns.close, ADA)
    return sitting


def test_a_game_with_no_awards_of_its_own_gets_true_ones(club):
    table = closed_after_three_posts(club).table
    table.spec = replace(table.spec, package="lunchtable_pig")
    awards = {award.seat: award for award in honours(club.repository, table).awards}
    assert awards[0] == Award(0, "Wordsmith", "Wrote 3 words, more than anyone.")
    assert awards[2] == Award(2, "Good company", "Had a seat at the table.")


@pytest.mark.broken_stage
def test_the_log_is_gone_through_once_though_reactions_still_count(club, monkeypatch, caplog):
    sitting, calls = closed_after_three_posts(club), []

    def awards(lines, view, names):
        calls.append(names)
        raise KeyError("a plug-in's mistake")

    monkeypatch.setattr(sitting.table.spec.part("stage"), "awards", awards)
    assert len(honours(club.repository, sitting.table).awards) == 3
    for token in ADA, CY:
        sitting.do(reactions.react, token, sitting.moves[1], "👏")
    found = honours(club.repository, sitting.table)
    assert found.awards[0] == Award(1, "Crowd-pleaser", "Drew 2 reactions, more than anyone.")
    assert found.loved[0].words == {"Narration": "four"}
    assert (len(calls), "a plug-in's mistake" in caplog.text) == (1, True)

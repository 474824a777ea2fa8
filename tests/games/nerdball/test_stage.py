import pytest

from lunchtable.games.nerdball.rules.moves import (
    Epilogue,
    Name,
    Reroll,
    Skip,
    Stand,
    Tell,
    Throw,
    Veil,
)
from lunchtable.games.nerdball.stage import beats, farewell, standing
from tests.games.nerdball.gym import Diary, give, gym, narrating, played, throw
from tests.support.scripted import NAMES


def staged(game, move, *faces):
    return list(beats(Diary(game).play(move, *faces), NAMES))


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((6, 3), "Ada rolls 6 against the bully’s 3: the ball misses."),
        ((2, 5), "Ada rolls 2 against the bully’s 5: a hit. The nerds lose 1 die."),
        ((1, 1), "Ada rolls 1 against the bully’s 1: caught! The bullies lose a die."),
        ((4, 4), "Ada rolls 4 against the bully’s 4: a tie, so another die decides."),
        ((1, 4), "Ada is knocked out by a roll of 1, and joins the bullies."),
    ],
)
def test_a_throw_is_one_beat(faces, outcome):
    assert [beat.outcome for beat in staged(gym(2), Throw(8), *faces)] == [outcome]


def test_a_roll_is_not_final_while_it_can_be_rerolled():
    game = give(gym(2), 0, "++")
    [rolled] = staged(game, Throw(8), 1, 5)
    assert (rolled.outcome.endswith("unless it is rerolled."), rolled.moment) == (True, "")
    assert (
        "rerolls the nerd die, and has 2 against" in staged(game, Reroll(1, "nerd"), 2)[0].outcome
    )
    assert "keeps 2 against the bully’s 5: a hit" in staged(game, Stand())[0].outcome


def test_a_dodge_and_a_flashback_are_shown_in_their_writers_words():
    game = gym(2)
    throw(game, 8, 2, 5)
    [dodge] = staged(game, Name("Kevin", "I sneezed"))
    assert (dodge.outcome, dodge.words) == (
        "Ada tells how Kevin took the hit.",
        {"How": "I sneezed"},
    )
    assert staged(game, Tell("Soup"))[0].words == {"Flashback": "Soup"}


def test_what_a_bully_does_concerns_their_target():
    game = gym(2, out=[0])
    [missed], [veiled] = staged(game, Throw(8), 6, 3), staged(game, Veil())
    assert (missed.concerns, missed.mood, veiled.concerns) == ([1], "good", [1])
    [out] = staged(gym(2, out=[0]), Throw(8), 1, 3)
    assert out.outcome == "Ada knocks out Ben, who joins the bullies."
    assert (out.concerns, out.mood, out.moment) == ([1], "bad", "Knockout!")


def test_running_short_is_a_knockout_too():
    game = gym(3, bowl=[8, 8])
    throw(game, 8, 2, 5)
    named, out = staged(game, Name("Kevin"))
    assert (named.words, out.moment, out.concerns) == ({"Hit": "Kevin"}, "Knockout!", [0])


def test_the_result_does_not_wait_for_epilogues():
    game = gym(2, box=[12])
    assert staged(game, Throw(8), 5, 1)[-1].moment == "Nerds win!"
    assert standing(game.view(None), NAMES) == "The box is empty: the nerds win!"
    assert staged(game, Skip()) == []
    assert staged(game, Epilogue("Fin"))[0].words == {"Epilogue": "Fin"}


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ("as-written", "The nerds are ahead: 96% likely to win."),
        ("fair-fight", "The nerds are ahead: 52% likely to win."),
        ("relentless", "The bullies are ahead: 96% likely to win."),
    ],
)
def test_the_standing_goes_by_the_odds_and_counts_dice_in_the_air(dice, line):
    game = gym(dice=dice)
    assert standing(game.view(None), NAMES) == line
    throw(game, 8, 4, 4)
    assert standing(game.view(None), NAMES) == line


def test_a_solo_player_who_is_knocked_out_loses_when_the_nerds_win():
    game = gym(box=[12])
    throw(game, 8, 1, 5)
    end = farewell(game.view(0), 0, NAMES)
    assert (game.result().outcome, end.mood, end.text[:8]) == ("nerds", "bad", "You lose")


@pytest.mark.parametrize("seed", range(8))
def test_each_seat_is_told_the_result_that_it_got(seed):
    game, _ = played(3, narrating, seed, dice="fair-fight")
    result = game.result()
    for seat in range(3):
        mood = "" if result.outcome == "draw" else "good" if seat in result.winners else "bad"
        assert farewell(game.view(seat), seat, NAMES).mood == mood

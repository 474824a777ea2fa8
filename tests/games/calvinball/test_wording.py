import re
from datetime import date
from math import ceil
from random import Random

import pytest

from lunchtable.games.calvinball.rules.dice import Rolls
from lunchtable.games.calvinball.rules.play import InventedRule, Invention, resolve
from lunchtable.games.calvinball.wording import steps
from lunchtable.games.calvinball.wording.captions import month_warning
from tests.games.calvinball.tables import H, T, facing, new_game, post, random_posts
from tests.support.scripted import NAMES


def test_a_play_shows_its_arithmetic_step_by_step():
    assert steps(resolve(30, Rolls(2, 3, 9, T, T), month=10)) == (
        "The dice give Calvin 9 Qs toward Boogy.",
        "Boomerang: Hobbes intercepts and turns for Oogy; 9 ÷ 2 = 5, rounded up.",
        "Secret Base: October ends in R, which helps Hobbes; 5 × 2 = 10.",
        "Hobbes runs 10 Qs toward Oogy, to the Oogy 20-Q line.",
    )


@pytest.mark.parametrize(
    ("backward", "fate"), [(False, "counts as 0"), (True, "is run backward, toward Oogy")]
)
def test_an_invented_action_shows_each_change(backward, fate):
    flag = Invention(reverse=True, swap=True, scale="double", extra=-20)
    play = resolve(30, Rolls(1, 1, 4, H, H), month=10, flag=flag, backward=backward)
    assert steps(play)[2] == (
        "Invented action: Direction is reversed; Calvin takes the ball; 4 × 2 = 8; "
        f"8 − 20 = −12, which {fate}."
    )


def test_every_sum_in_the_log_is_right():
    work = {"×": int.__mul__, "÷": lambda a, b: ceil(a / b), "+": int.__add__, "−": int.__sub__}
    checked = 0
    for _, _, events in random_posts(new_game(penalties="any-post"), 2000, Random(2)):
        log = " ".join(event.sentence(NAMES) for event in events)
        for left, sign, right, answer in re.findall(r"(\d+) ([×÷+−]) (\d+) = (−?\d+)", log):
            assert work[sign](int(left), int(right)) == int(answer.replace("−", "-")), log
            checked += 1
    assert checked > 2000


def test_the_log_says_that_a_posts_dice_are_for_the_next_play():
    [played] = post(facing((1, 1, 4, H, H)), then=(4, 2, 13, T, H)).events
    assert played.sentence(NAMES).endswith(
        "Rolled for the next play: Vortex, Pernicious Poem Place, 13 Qs, "
        "tails for Boogy, heads for Hobbes."
    )


def test_an_invented_rule_shows_its_sums_after_the_actions():
    play = resolve(30, Rolls(5, 1, 7, H, H), month=10, flag=InventedRule(scale="double", extra=3))
    assert steps(play)[2:4] == (
        "Wickets: 7 ÷ 2 = 4, rounded up.",
        "Invented Rule: 4 × 2 = 8; 8 + 3 = 11.",
    )


@pytest.mark.parametrize(
    ("rule", "today", "warning"),
    [
        (3, date(2026, 4, 29), ""),
        (
            3,
            date(2026, 4, 30),
            "April ends at midnight at this table. If you post after that: "
            "Calvin runs 6 Qs toward Oogy, to the Oogy 24-Q line.",
        ),
        (3, date(2026, 5, 1), "May has just begun at this table."),
        (3, date(2026, 10, 31), ""),
        (2, date(2026, 4, 30), ""),
        (2, date(2026, 5, 1), ""),
    ],
)
def test_a_secret_base_warns_when_the_turn_of_the_month_matters(rule, today, warning):
    game = facing((1, rule, 3, H, T))
    assert month_warning(game.default(0), game.view(0), today) == warning

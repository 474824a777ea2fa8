import pytest

from lunchtable.games.calvinball.odds import match_odds

PLAY = {"ball": "Oogy 20", "action": 5, "rule": 4, "distance": 8}
COINS = {"direction": "tails", "possession": "heads"}


@pytest.fixture
def resolve(lunchtable):
    def run(*more, **changes):
        flags = [f"--{name}={value}" for name, value in (PLAY | COINS | changes).items()]
        return lunchtable("calvinball", "resolve", *flags, *more)

    return run


def test_resolve_gives_the_play_as_json(resolve):
    answer = resolve("--recited", "--json").json
    assert "4 + 10 = 14" in answer.pop("steps")[2]
    assert answer == {
        "carrier": "Hobbes",
        "toward": "Boogy",
        "distance": 14,
        "goal": False,
        "ball": 34,
    }


def test_resolve_puts_the_ball_back_after_a_goal(resolve):
    answer = resolve("--json", ball=30, action=4, rule=2, distance=13).json
    assert (answer["goal"], answer["ball"], answer["distance"]) == (True, 30, 52)


@pytest.mark.parametrize(
    ("flags", "rule", "ball"),
    [
        (["--declined"], 4, 20),
        (["--declined", "--option", "short_corollary=backward"], 4, 14),
        (["--month", "10"], 3, 28),
        (["--month", "3"], 3, 16),
        (["--recited"], 1, 24),
    ],
)
def test_resolve_follows_its_flags(resolve, flags, rule, ball):
    assert resolve("--json", *flags, rule=rule).json["ball"] == ball


def test_resolve_prints_the_steps_and_the_field(resolve):
    out = resolve(direction="Boogy", possession="H").out
    assert "2. Wickets: 8 ÷ 2 = 4." in out
    assert "Oogy++O" + "-" * 33 + "x" in out


@pytest.mark.parametrize(
    "change",
    [{"ball": "Oogy 0"}, {"action": 7}, {"distance": 0}, {"direction": "up"}, {"month": 13}],
    ids=str,
)
def test_resolve_names_the_flag_that_is_wrong(resolve, change):
    refused = resolve(**change)
    assert (refused.code, refused.out) == (2, "")
    assert f"--{next(iter(change))}" in refused.err


def test_odds_are_for_the_given_line_and_month(lunchtable):
    answer = lunchtable("odds", "calvinball", "--ball", "Boogy 5", "--month", 1, "--json").json
    assert answer["calvin"] == match_odds(1)[55].calvin > 0.5
    assert answer["calvin"] + answer["hobbes"] == pytest.approx(1)


def test_odds_cover_the_whole_game_when_it_has_an_end(lunchtable):
    out = lunchtable("odds", "calvinball", "--month", 3, "--option", "first_to=3").out
    assert "First to 3, from 0-0: Calvin 50.00%, Hobbes 50.00%" in out


@pytest.mark.parametrize(("invented", "ball"), [("action", 1), ("rule", 9)])
def test_resolve_invents_an_action_in_place_of_the_wickets_or_a_rule_after_them(
    resolve, invented, ball
):
    answer = resolve("--json", "--reverse", rule=1, invent=invented, scale="double", extra=3).json
    assert answer["ball"] == ball


@pytest.mark.parametrize("change", [{"invent": "rule"}, {"extra": 3}], ids=str)
def test_resolve_never_ignores_an_invention(resolve, change):
    refused = resolve(**change)
    assert (refused.code, "--invent" in refused.err) == (2, True)

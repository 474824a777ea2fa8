from random import Random

import pytest

from lunchtable.games.calvinball.forum.audit import audit_thread
from lunchtable.games.calvinball.forum.reading.thread import read_thread
from lunchtable.games.calvinball.rules.options import HouseRules
from tests.games.calvinball.forum.threads import (
    EXAMPLE,
    State,
    clean_thread,
    drawn,
    legal_game,
    messy_thread,
    outcome,
    written,
)

PLAIN_RUN = (1, 2, 5, 2, 2)  # Calvin toward Boogy: 10 Qs with the poem, 3 without
COROLLARY = (1, 4, 5, 2, 2)
SECRET_BASE = (1, 3, 4, 2, 2)  # 2 Qs in an R month, 8 in a Y month, else 4 the other way
BAG_FLAG = (1, 1, 5, 2, 2)


def audited(text, month=10, **rules):
    return audit_thread(read_thread(text), HouseRules(**rules), month)


def found(states, month=10, **rules):
    text = states if isinstance(states, str) else clean_thread(State(*s) for s in states)
    return [(finding.post, finding.kind) for finding in audited(text, month, **rules).findings]


@pytest.mark.parametrize("month", [["--month", 10], []])
def test_the_worked_example(lunchtable, month):
    ran = lunchtable("calvinball", "audit", EXAMPLE, *month, "--json")
    assert (ran.code, ran.json["posts"], ran.json["months"]) == (1, 3, ["R"])
    assert [(f["post"], f["kind"]) for f in ran.json["findings"]] == [(3, "diagram")]


def test_the_report_goes_post_by_post(lunchtable):
    ran = lunchtable("calvinball", "audit", EXAMPLE, "--month", 7)
    assert "Post 2 by Ben" in ran.out
    assert "a goal for Calvin with the poem, or the Oogy 17-Q line with no poem" in ran.out
    assert "It would be right in a month that ends in R." in ran.out


def test_a_clean_thread_exits_0(lunchtable):
    ran = lunchtable("calvinball", "audit", "-", stdin=clean_thread(legal_game(Random(0), 9)))
    assert (ran.code, ran.out.splitlines()[-1]) == (0, "9 posts, and nothing wrong.")


@pytest.mark.parametrize("month", [10, 7, 4])
def test_a_legal_thread_has_no_finding(month):
    rng = Random(month)
    assert found(clean_thread(legal_game(rng, 600, month)), month) == []
    for _ in range(20):
        assert found(messy_thread(rng, legal_game(rng, 12, month)), month=None) == []


def _wrong_ball(rng):
    def spoil(states):
        *_, before, state = states
        starts = [ball for ball in range(before.ball - 10, before.ball + 11) if 0 < ball < 60]
        legal = {outcome(b, before.rolls, 10, recited)[0] for b in starts for recited in (0, 1)}
        if before.rolls[1] == 1:
            return state
        return state._replace(ball=rng.choice(sorted(set(range(1, 60)) - legal - {30})))

    return spoil


def _wrong_score(rng):
    return lambda states: states[-1]._replace(hobbes=states[-1].hobbes + rng.randint(2, 3))


@pytest.mark.parametrize(("kind", "spoiler"), [("ball", _wrong_ball), ("score", _wrong_score)])
def test_one_planted_mistake_is_one_finding(kind, spoiler):
    for seed in range(150):
        rng = Random(seed)
        index = rng.randint(1, 8)
        game = legal_game(rng, 12, slip=(index, spoiler(rng)))
        on_trust = kind == "ball" and game[index - 1].rolls[1] == 1
        assert found(game) == ([] if on_trust else [(index + 1, kind)]), seed


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("diagram", "x", "-"),
        ("dice", "1d20=", "1d20=10"),
        ("dice", "Action Roll", "\n> "),
        ("score", "Score", "> "),
        ("ball", "Ball Position", "> "),
    ],
)
def test_one_spoiled_line_is_one_finding(kind, old, new):
    for seed in range(60):
        rng = Random(seed)
        posts, index = [written(state) for state in legal_game(rng, 8)], rng.randrange(8)
        posts[index] = posts[index].replace(old, new)
        if kind == "ball":
            posts[index] = posts[index].replace("Oogy++", "> ")
        assert found("\nOn we go.\n".join(posts)) == [(index + 1, kind)], seed


def test_a_missed_goal_is_one_slip():
    assert found([(0, 0, 58, PLAIN_RUN), (0, 0, 59, PLAIN_RUN)]) == [(2, "ball")]
    assert found([(0, 0, 58, PLAIN_RUN), (0, 0, 30, PLAIN_RUN)]) == [(2, "score")]
    assert found([(0, 0, 58, PLAIN_RUN), (0, 1, 30, PLAIN_RUN)]) == [(2, "score")]


def test_two_slips_in_one_post_are_two_findings():
    assert found([(0, 0, 30, PLAIN_RUN), (5, 0, 9, PLAIN_RUN)]) == [(2, "ball"), (2, "score")]


@pytest.mark.parametrize("goes_on_to", [50, 30])
def test_a_mistyped_line_beside_a_right_diagram_is_one_slip(goes_on_to):
    game = [State(0, 0, ball, PLAIN_RUN) for ball in (30, 20, goes_on_to)]
    assert found(clean_thread(game).replace(drawn(20), drawn(40))) == [(2, "ball")]


def test_a_penalty_is_allowed_up_to_the_house_limit():
    def game(dock):
        return [(0, 0, 30, COROLLARY), (0, 0, 45, PLAIN_RUN), (0, 0, 48 - dock, PLAIN_RUN)]

    assert found(game(10)) == found(game(12), max_penalty=12) == []
    assert found(game(11)) == found(game(1), max_penalty=0) == [(3, "ball")]


def test_a_penalty_for_a_run_before_the_paste_must_be_mentioned():
    text = clean_thread([State(0, 0, 45, PLAIN_RUN), State(0, 0, 44, PLAIN_RUN)])
    assert found(text) == [(2, "ball")]
    assert found(text.replace("Off we go", "I dock that one 4")) == []


def test_a_bag_flag_is_trusted_with_one_goal_at_most():
    assert found([(0, 0, 30, BAG_FLAG), (0, 0, 2, BAG_FLAG), (0, 1, 30, BAG_FLAG)]) == []
    assert found([(0, 0, 30, BAG_FLAG), (1, 1, 30, BAG_FLAG)]) == [(2, "score")]


def test_one_post_from_another_month_is_a_slip_and_two_are_a_new_month():
    def game(*balls):
        return [State(0, 0, ball, SECRET_BASE) for ball in balls]

    assert found(game(10, 12, 20), month=None) == [(3, "ball")]
    assert found(game(10, 12, 20, 22), month=None) == [(3, "ball")]
    report = audited(clean_thread(game(10, 12, 14, 22, 30)), month=None)
    assert report.findings == []
    assert report.notes == ["By post 4, play has moved into a month that ends in Y."]

import subprocess
import sys
import tracemalloc
from dataclasses import replace
from types import SimpleNamespace

import pytest
from lunchtable_pig import SPEC as PIG
from lunchtable_pig import Hold, Pig
from msgspec import structs

from lunchtable.engine import BadInput, IllegalMove, Result
from lunchtable.kit.figures import Breakdown, Share
from lunchtable.lab import compare, simulate


def timid(view, moves, rng):
    return moves[-1]


def figures(report):
    return structs.replace(report, seconds=0)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["calvinball", "nerdball", "nerds-unite"])
def test_a_seed_gives_the_same_figures_for_any_jobs(game):
    alone, shared = (simulate(game, games=120, bots="random", seed=5, jobs=jobs) for jobs in (1, 2))
    assert figures(alone) == figures(shared)
    assert (alone.games, alone.unfinished) == (120, 0)
    assert sum(alone.outcomes.values()) == pytest.approx(1)
    assert sum(moves * games for moves, games in alone.lengths.items()) == alone.moves


def test_another_seed_gives_other_games_and_a_drawn_seed_can_be_repeated():
    drawn = simulate(PIG, games=50)
    assert figures(simulate(PIG, games=50, seed=drawn.seed)) == figures(drawn)
    assert simulate(PIG, games=50, seed=drawn.seed + 1).lengths != drawn.lengths


def test_months_are_drawn_or_given_and_never_read_from_the_calendar():
    months = []

    class Dated(Pig):
        @classmethod
        def start(cls, players, options, ctx):
            months.append(ctx.today.month)
            return super().start(players, options, ctx)

    simulate(replace(PIG, game=Dated), games=200, seed=1, jobs=1)
    simulate(replace(PIG, game=Dated), games=10, month=7)
    assert (set(months[:200]), set(months[200:])) == (set(range(1, 13)), {7})


def test_turn_order_is_counted_from_whoever_went_first():
    class SecondWins(Pig):
        def result(self):
            return Result("win", ((self.first + 1) % 3,), self.first)

    assert simulate(replace(PIG, game=SecondWins), games=30, players=3).by_turn_order == [0, 1, 0]


def test_bots_take_each_seat_in_turn():
    class SeatZeroWins(Pig):
        def result(self):
            return Result("win", (0,), self.first)

    report = simulate(replace(PIG, game=SeatZeroWins), games=40, bots=["default"] + ["random"] * 3)
    assert report.by_bot == [0.25] * 4


def test_wins_follow_a_bot_round_the_table():
    report = simulate(PIG, games=300, bots=[timid, "default", timid], seed=1, jobs=1)
    assert report.bots == ["timid", "default", "timid"]
    assert report.by_bot[1] > 0.8


def test_capped_games_are_counted_apart():
    report = simulate("calvinball", games=20, options={"first_to": 0}, max_moves=30)
    assert (report.unfinished, report.moves, list(report.breakdowns)) == (20, 600, ["unfinished"])
    assert set(report.outcomes.values()) <= {0}


def test_a_game_that_ends_on_the_last_move_allowed_is_finished():
    longest = max(simulate(PIG, games=20, seed=1).lengths)
    assert simulate(PIG, games=20, seed=1, max_moves=longest).unfinished == 0


def test_no_view_is_built_for_the_random_bot():
    class Blind(Pig):
        view = None

    assert simulate(replace(PIG, game=Blind), games=5, bots="random").unfinished == 0


def test_memory_does_not_grow_with_the_games():
    # Pig has no counters of its own, which would grow until each rare play had been seen once.
    def peak(games):
        tracemalloc.start()
        simulate(PIG, games=games, players=2, options={"goal": 10}, seed=1, jobs=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(2000) < peak(200) + 14_000  # less than a pointer for each further game


def test_progress_adds_up_to_the_games():
    steps = []
    simulate(PIG, games=130, jobs=1, progress=steps.append)
    assert steps == [50, 50, 30]


@pytest.mark.slow
def test_a_script_may_bring_a_lambda_or_its_own_function_to_spawned_workers(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        "import multiprocessing\n"
        "from lunchtable.lab import simulate\n"
        "multiprocessing.set_start_method('spawn')\n"
        "def mine(view, moves, rng): return rng.choice(moves)\n"
        "bots = [mine, lambda view, moves, rng: moves[0]]\n"
        "a, b = (simulate('calvinball', games=200, bots=bots, seed=1, jobs=j) for j in (1, 2))\n"
        "print(a.games, a.breakdowns == b.breakdowns)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (ran.stdout, ran.stderr) == ("200 True\n", "")


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("answer", "words"), [(None, "returns one of the moves"), (Hold(), "not one of those on offer")]
)
def test_an_illegal_move_names_the_bot_and_its_choices(answer, words, jobs):
    def cheat(view, moves, rng):
        return answer

    with pytest.raises(IllegalMove, match=rf"The bot cheat chose .* from \[Roll\(\)\].*{words}"):
        simulate(PIG, games=100, bots=cheat, jobs=jobs)


def test_a_bot_may_fill_in_open_fields_within_their_bounds():
    def inventor(extra):
        def bot(view, moves, rng):
            last = moves[-1]
            return structs.replace(last, extra=extra) if hasattr(last, "extra") else last

        return bot

    assert simulate("calvinball", games=20, bots=inventor(20), seed=1).unfinished == 0
    with pytest.raises(IllegalMove, match="from -20 to 20"):
        simulate("calvinball", games=20, bots=inventor(21), seed=1)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"games": 0}, "games must be at least 1"),
        ({"jobs": 0}, "jobs must be at least 1"),
        ({"month": 13}, "from 1 to 12"),
        ({"players": 7}, "2 to 6 players"),
        ({"bots": "clever"}, "no bot called 'clever'"),
        ({"bots": ["random"] * 2, "players": 3}, "each of the 3, not 2"),
        ({"bots": []}, "not 0"),
        ({"options": {"colour": "red"}}, "house rule called 'colour'"),
    ],
)
def test_what_cannot_be_done_is_refused(asked, words):
    with pytest.raises(BadInput, match=words):
        simulate(PIG, **asked)


def test_a_deck_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"Cannot read .*missing\.csv"):
        simulate("nerds-unite", options={"deck": tmp_path / "missing.csv"})


def test_a_comparison_tells_a_real_change_from_noise():
    def run(seed, goal):
        return simulate(PIG, games=300, players=2, options={"goal": goal}, seed=seed, jobs=1)

    assert not compare(run(1, 50), run(2, 50)).significant
    longer = compare(run(1, 50), run(2, 100))
    [real] = [difference for difference in longer.differences if difference.significant]
    assert real.breakdown == "length"
    assert 0 < real.low < real.second.value - real.first.value < real.high
    assert longer.verdict == "B: Games are longer."


def test_different_games_are_not_compared():
    with pytest.raises(BadInput, match="cannot be compared"):
        compare(simulate(PIG, games=1), simulate("calvinball", games=1))


def test_trials_that_go_together_within_a_game_do_not_narrow_an_interval(monkeypatch):
    def count(game, events, counts):
        counts.update(hits=100 * (game.first == 0), trials=100)  # one coin, counted 100 times

    def breakdowns(counts):
        return [Breakdown("coin", "Coin", [Share("Heads", counts["hits"], counts["trials"])])]

    stats = SimpleNamespace(count=count, breakdowns=breakdowns)
    monkeypatch.setattr(type(PIG), "part", lambda spec, name: stats)
    report = simulate(PIG, games=2500, players=2, options={"goal": 10}, seed=1, jobs=1)
    [heads] = report.breakdowns["coin"].rows
    assert heads.trials == 250_000
    assert heads.high - heads.value == pytest.approx(1.96 * 0.5 / 2500**0.5, rel=0.25)

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from lunchtable.games.calvinball.forum.audit import audit_thread
from lunchtable.games.calvinball.forum.reading.thread import read_thread
from lunchtable.games.calvinball.rules.options import HouseRules
from tests.games.calvinball.forum.disputes import dispute

MANUAL = Path(__file__).parents[4] / "docs" / "forums.md"


@cache
def judged(seed):
    truth = dispute(seed)
    rules = HouseRules(penalties=truth.penalties)
    return truth, audit_thread(read_thread(truth.text), rules, truth.month)


def mistakes(seed):
    """Each way in which the audit of that thread departs from the truth."""
    truth, audit = judged(seed)
    for checked in audit.posts:
        slip = truth.slips.get(checked.number)
        if not slip and (checked.verdict == "wrong" or checked.findings):
            yield seed, checked.number, "is innocent"
        # Close behind another slip, the blame can sometimes be shared out in a second way.
        is_crowded = any(checked.number - back in truth.slips for back in (1, 2, 3))
        is_tied = is_crowded and any(checked.number in tie.posts for tie in audit.ties)
        if (
            slip == "plain"
            and not is_tied
            and (checked.verdict, len(checked.findings)) != ("wrong", 1)
        ):
            yield seed, checked.number, "has one slip"
    if audit.ties and not truth.slips:
        yield seed, "has nothing to argue over"
    if audit.posted[:2] != truth.posted[:2]:
        yield seed, "as posted"
    if truth.corrected and truth.corrected[:2] not in [
        s[:2] for s in (audit.corrected, *audit.rivals)
    ]:
        yield seed, "as corrected"


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 1000), marks=pytest.mark.slow)], ids=str
)
def test_slips_are_found_where_they_were_made_and_nowhere_else(seeds):
    assert [mistake for seed in seeds for mistake in mistakes(seed)] == []


@pytest.mark.slow
def test_the_manuals_table_is_what_the_audit_does():
    counts = Counter()
    for truth, audit in map(judged, range(1000)):
        for checked in audit.posts:
            ruling = "wrong" if checked.verdict == "wrong" else "passed"
            if ruling == "passed" and any(checked.number in tie.posts for tie in audit.ties):
                ruling = "tied"
            counts[truth.slips.get(checked.number), ruling] += 1
    slips, rulings = (None, "plain", "arguable", "legal"), ("wrong", "tied", "passed")
    table = re.findall(r"(\S+) \| (\S+) \| (\d\S*) \|\n", MANUAL.read_text(encoding="utf-8"))
    assert table == [tuple(f"{counts[slip, ruling]:,}" for ruling in rulings) for slip in slips]

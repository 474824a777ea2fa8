import pytest


@pytest.mark.parametrize(
    ("rule", "share"), [("as-written", 0.9593), ("relentless", 0.0406), ("fair-fight", 0.5194)]
)
def test_the_solo_figures(lunchtable, rule, share):
    odds = lunchtable("odds", "nerdball", "--players", 1, "--option", f"dice={rule}", "--json").json
    assert round(odds["nerds"], 4) == share
    assert odds["nerds"] + odds["bullies"] + odds["draw"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--players", 9], "1 to 8"), (["--option", "dice=mean"], "fair-fight")]
)
def test_bad_input_is_named(lunchtable, flags, cause):
    ran = lunchtable("odds", "nerdball", *flags)
    assert (ran.code, cause in ran.err) == (2, True)

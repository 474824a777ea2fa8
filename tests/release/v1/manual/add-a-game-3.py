from datetime import date

from lunchtable.engine import Recorder, Script
from lunchtable_pig import HouseRules, Pig, Roll


def test_a_1_loses_the_pot():
    ctx = Recorder(Script(faces=[5, 1]), date(2000, 1, 1))
    game = Pig.start(2, HouseRules(), ctx)
    game.apply(0, Roll(), ctx)
    game.apply(0, Roll(), ctx)
    assert (game.pot, game.turn) == (0, 1)

from lunchtable.testing import check_game


def test_pig_conforms():
    check_game("pig", invariant=lambda game, events: game.pot != 1)

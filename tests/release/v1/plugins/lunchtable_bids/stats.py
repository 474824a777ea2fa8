from lunchtable.kit.figures import Average, Breakdown, Share


def count(game, events, counts):
    counts.update(games=1, heard=bool(events), prize=game.options.prize)


def breakdowns(counts):
    games = counts["games"]
    yield Breakdown("heard", "Heard", [Share("Any sound", counts["heard"], games)])
    yield Breakdown("prize", "Prize", [Average("Its size", counts["prize"], 4 * games, games)])

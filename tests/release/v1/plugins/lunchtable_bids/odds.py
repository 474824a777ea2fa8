from lunchtable.kit.figures import Outlook


def outlook(options, players):
    yield Outlook("prize", options.prize, f"One chance in {players}.")

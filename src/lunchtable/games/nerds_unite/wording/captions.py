"""What is printed on a card and around the table, for the web board and the terminal alike."""

from collections import Counter

from lunchtable.engine import Names, Seat
from lunchtable.games.nerds_unite.rules.cards import MAX_PHOBIAS, Face, Monster
from lunchtable.games.nerds_unite.rules.view import Place, View
from lunchtable.kit.english import counted

_BOUNTIES: dict[Monster, str] = {
    "gym coach": "Worth 2 points.",
    "cheerleader": "Worth 1 point.",
    "jock": "Two jocks make 1 point.",
    "pitcher": "Two pitchers make 1 point.",
    "bully": "Three bullies make 1 point.",
}


def figure(card: Face) -> str:
    """The number in a card's corner."""
    match card.kind:
        case "monster":
            return f"{card.hp} HP"
        case "inspiration":
            return f"–{card.removes}"
        case "collectible" | "badge":
            return counted(card.points, "pt")
    return ""


def rule(card: Face, *, pooled: bool = True) -> str:
    """What a card does, as against what it says."""
    if pooled and card.monster in ("jock", "pitcher"):
        return "Two jocks or pitchers make 1 point."
    match card.kind:
        case "monster" if card.monster:
            return _BOUNTIES[card.monster]
        case "inspiration":
            return f"Remove {card.removes} of your phobias."
        case "phobia":
            return "Stops another nerd from collecting."
        case "badge":
            return "Keep it. Nobody draws after this."
    return f"{card.does[:1].upper()}{card.does[1:]}." if card.effect else ""


def why_not(view: View, card: Face) -> str:
    """Why the viewer could not play this card on their turn or, in a battle, with their roll."""
    if view.battle:
        if card.kind != "battle action":
            return "Only a lightning card helps in a battle."
        if view.phase == "courtesy":
            return "" if card.unites else "Save it for your own roll."
        return "Too late: nerds unite before the first roll." if card.unites else ""
    others = [place for seat, place in enumerate(view.players) if seat != view.seat]
    afraid = view.seat is not None and view.players[view.seat].phobias
    match card.kind:
        case "collectible" if afraid:
            return "You can't collect while you have a phobia."
        case "inspiration" if not afraid:
            return "You have no phobia to remove."
        case "phobia" if all(len(place.phobias) >= MAX_PHOBIAS for place in others):
            return f"Everyone else already has {MAX_PHOBIAS} phobias."
        case "battle action":
            return "Wait for a battle."
    return ""


def question(view: View, names: Names) -> str:
    """What is being asked of a seat that may move."""
    match view.phase:
        case "aiming":
            return "This must be played at once. On whom?"
        case "asking-red":
            burgundy = "counts" if view.rules.burgundy_is_red else "is not red"
            return f"On your honour: are you wearing red? Burgundy {burgundy}."
        case "courtesy":
            return "A monster! Will anyone unite the nerds?"
        case "fighting":
            return "Your roll."
    if view.loss is None:
        return "Play or discard one card."
    if view.loss.to is not None:
        return f"Choose a collectible for {names[view.loss.to]}."
    return f"Choose a collectible to {'set aside' if view.loss.aside else 'lose'}."


def calendar(view: View) -> str:
    """How much of the school year is left."""
    if view.winner is not None:
        return "The year is over"
    if view.stage == "drawing":
        return f"{counted(view.pile, 'card')} left{', then the Badge' * view.badge_to_come}"
    if view.stage == "last card":
        return "The last card is drawn"
    if view.rules.play_out:
        return "Last round: play out your hands"
    more = f"{counted(view.turns_left, 'turn')} after this" if view.turns_left else "the last turn"
    return f"Last round: {more}"


def turns_owed(place: Place) -> str:
    notes = [f"loses {counted(place.lost_turns, 'turn')}"] * bool(place.lost_turns)
    notes += [counted(place.extra_turns, "extra turn")] * bool(place.extra_turns)
    return ", ".join(notes)


def breakdown(place: Place) -> list[tuple[str, int]]:
    """Each thing that this player has to show for the year, and its points."""
    beaten, score = Counter(trophy.monster for trophy in place.trophies), place.score
    athletes = [counted(beaten[kind], kind) for kind in ("jock", "pitcher") if beaten[kind]]
    rows = [
        (len(place.collectibles), "collectible", "", score.collectibles),
        (beaten["gym coach"], "gym coach", "gym coaches", score.gym_coaches),
        (beaten["cheerleader"], "cheerleader", "", score.cheerleaders),
        (beaten["bully"], "bully", "bullies", score.bullies),
    ]
    lines = [(counted(number, one, many), points) for number, one, many, points in rows if number]
    if athletes:
        lines.append((" and ".join(athletes), score.jocks_and_pitchers))
    if place.badge:
        lines.append((place.badge.name, score.badge))
    return lines


def standings(view: View) -> list[Seat]:
    """The seats, from the top nerd down."""
    places = view.players
    return sorted(range(len(places)), key=lambda s: (s != view.winner, -places[s].score.total))

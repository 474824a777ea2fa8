"""What the stage says of each move: who played what, and all that it did to anyone."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import convert
from msgspec.structs import replace

from lunchtable.engine import Names, Seat
from lunchtable.kit.english import counted, ended, listed
from lunchtable.kit.log import Line
from lunchtable.kit.stage import Beat, Farewell, Mood

from . import wording
from .board import picture
from .rules.effects import print_effect
from .rules.events import BattleEnded, Fought, Played
from .rules.view import View

_ONE_BEAT = 100
"""Characters. What a card does joins the beat in which it is played, for as long as it fits."""
_UNTOLD = {"notice", "secret", "dealt", "drew", "passed", "nothing-to-lose"}
_MOMENTS = {"reshuffled": "Reshuffle", "honored": "The Badge!", "last-card": "Last card!"}
_NO_EFFECTS = {"", "played", "skipped", "extra-turn", "won", "rolled-off", *_MOMENTS}
"""What follows an action that has had no effect for all to see."""
_MOODS: dict[str, Mood] = {"cured": "good", "skipped": "bad", "phobia-given": "bad"}
_ROLES = ("seat", "to", "other", "owner", "target")
_IN_CROWDS = {
    "parted": "{} lose a collectible.",
    "discarded": "{} discard at random.",
    "cured": "{} get over phobias.",
}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def beats(lines: Sequence[Line], names: Names) -> list[Beat]:
    worth_telling = (line for line in lines if line.kind not in _UNTOLD)
    runs = [list(run) for _, run in groupby(worth_telling, key=lambda line: line.kind)]
    told: list[Beat] = []
    for run, following in zip(runs, [*(run[0].kind for run in runs[1:]), ""], strict=False):
        if run[0].kind == "played":
            told += [_played(line, names, following if line is run[-1] else "") for line in run]
            continue
        for beat in _crowded(run, [_follows(line, names, following) for line in run], names):
            told[-1:] = _joined(told[-1], beat) if told else [beat]
    return told


def standing(view: View, names: Names) -> str:
    totals = [place.score.total for place in view.players]
    first, second, *_ = wording.standings(view)
    leaders = [names[seat] for seat, total in enumerate(totals) if total == totals[first]]
    points = counted(totals[first], "point")
    if view.winner is not None:
        return f"{names[first]} wins with {points}; {names[second]} has {totals[second]}."
    if not any(totals):
        lead = "No points yet"
    elif len(leaders) == 1:
        lead = f"{leaders[0]} leads with {points}; {names[second]} has {totals[second]}"
    else:
        level = listed(leaders) if len(leaders) == 2 else f"{len(leaders)} nerds"
        lead = f"{level} lead with {points}"
    return f"{lead}. {wording.calendar(view).partition(':')[0]}."


def farewell(view: View, seat: Seat, names: Names) -> Farewell:
    totals = [place.score.total for place in view.players]
    ahead = sum(total > totals[seat] for total in totals)
    points = counted(totals[seat], "point")
    if seat == view.winner:
        return Farewell(f"You are the top nerd, with {points}!", "good")
    if ahead:
        behind = max(totals) - totals[seat]
        return Farewell(f"You came {_PLACES[ahead]} with {points}, {behind} off the lead.", "bad")
    if view.winner is None:
        return Farewell(f"Nobody had more than your {points}.", "good")
    return Farewell(f"So close! You tied on {points}, and lost the roll-off.", "bad")


def _played(line: Line, names: Names, following: str) -> Beat:
    event = convert(line.data, Played)
    card, name = event.card, names[event.seat]
    target = "" if event.target is None else names[event.target]
    concerns = [] if event.target is None else [event.target]
    untold = card.kind == "action" and following in _NO_EFFECTS
    whom = {part.who for part in card.effect} - {"you", "target"}
    if card.unites or whom & {"everyone", "others"} or (whom and untold):
        concerns = list(range(len(names)))
    elif event.as_drawn:
        concerns.append(event.seat)

    outcome = f"{name} {'draws, and must play,' if event.as_drawn else 'plays'} {card.name}"
    outcome += f" on {target}" if target else ""
    match card.kind:
        case "collectible":
            outcome = f"{name} collects {card.name}: {counted(card.points, 'point')}"
        case "monster":
            outcome = f"{name} starts a battle with {card.name} ({card.hp} HP)"
        case "phobia":
            outcome = f"{name} gives {target} {card.name}: no collecting until it is cured"
        case "action" if not card.effect:
            outcome += "" if card.text else ": nothing happens"
        case "action" if untold:
            outcome += f": {print_effect(card.effect, name, target)}"
    return Beat(
        ended(outcome),
        aside=card.text,
        detail=[wording.rule(card)] if card.kind == "battle action" else [],
        concerns=concerns,
        mood="bad" if card.kind == "phobia" else "",
        moment="Nerds unite!" if card.unites else "",
        picture=f"art/{picture(card.kind, card.monster)}.svg",
    )


def _follows(line: Line, names: Names, following: str) -> Beat:
    """Any event but a card's being played. One that is not known here is told as in the log."""
    data, everyone = line.data, range(len(names))
    match line.kind:
        case "fought":
            return _fought(convert(data, Fought), line, names, last=following == "battle-ended")
        case "battle-ended":
            end = convert(data, BattleEnded)
            mood: Mood = "bad" if end.victor is None else "good"
            return Beat(line.text, concerns=end.owners, mood=mood)
        case "parted" if data["to"] is not None:
            outcome = f"{names[data['to']]} gets {data['card']} from {names[data['seat']]}."
            return Beat(outcome, concerns=sorted({data["seat"], data["to"]}))
        case "parted":
            outcome = ended(f"{names[data['seat']]} loses {data['card']}")
            return Beat(outcome, concerns=[data["seat"]], mood="bad")
        case "saw" if data["seat"] is not None:  # the only place where those cards are shown
            return Beat(line.text, concerns=[data["seat"], data["owner"]])
        case "saw" | "reversed" | "passed-round":
            return Beat(line.text, concerns=everyone)
        case kind if kind in _MOMENTS:
            return Beat(line.text, concerns=everyone, moment=_MOMENTS[kind])
    named = {data[role] for role in _ROLES if data.get(role) is not None}
    concerns = sorted(named - {line.seat}) if named else everyone
    mood = "bad" if data.get("by", 0) < 0 or data.get("at_random") else _MOODS.get(line.kind, "")
    return Beat(line.text, concerns=concerns, mood=mood if concerns else "")


def _fought(roll: Fought, line: Line, names: Names, *, last: bool) -> Beat:
    who = "The nerds roll" if roll.united else f"{names[roll.seat]} rolls"
    total, everyone = sum(roll.faces) + roll.bonus, range(len(names))
    beat = Beat("", detail=[line.text], concerns=everyone if roll.united else ())
    match roll.verdict:
        case "critical hit":
            return replace(beat, outcome=f"{who} a 20!", mood="good", moment="Critical hit!")
        case "critical fail":
            fail = replace(beat, outcome=f"{who} a 1!", mood="bad", moment="Critical fail!")
            return replace(fail, concerns=everyone if last else [roll.seat])
        case "win":
            return replace(beat, outcome=f"{who} {total} against {roll.hp} HP.")
        case "standoff":
            return replace(beat, outcome=f"{who} {total}, which only equals the HP.")
    return replace(beat, outcome=f"{who} {total}, short of {roll.hp} HP.")


def _crowded(run: list[Line], each: list[Beat], names: Names) -> list[Beat]:
    """One beat will do when the same thing happens to three or more."""
    seats = list(dict.fromkeys(line.data.get("seat", 0) for line in run))
    if run[0].kind not in _IN_CROWDS or len(seats) < 3 or run[0].data.get("to") is not None:
        return each
    outcome = _IN_CROWDS[run[0].kind].format(listed(names[seat] for seat in seats))
    detail = [beat.outcome for beat in each]
    return [Beat(outcome, detail=detail, concerns=seats, mood=each[0].mood or each[1].mood)]


def _joined(first: Beat, then: Beat) -> list[Beat]:
    """The two as one beat, if they can be."""
    outcome = f"{first.outcome} {then.outcome}"
    at_odds = {first.mood, then.mood} == {"good", "bad"}
    if len(outcome) > _ONE_BEAT or at_odds or then.moment:
        return [first, then]
    concerns = sorted({*first.concerns, *then.concerns})
    detail, mood = [*first.detail, *then.detail], first.mood or then.mood
    return [replace(first, outcome=outcome, detail=detail, concerns=concerns, mood=mood)]

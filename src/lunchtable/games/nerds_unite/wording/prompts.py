"""What a player is asked, and the words on each answer."""

from msgspec.structs import replace

from lunchtable.engine import Field, Names
from lunchtable.engine.wording import label, refine
from lunchtable.kit.english import counted

from ..rules.effects import PHRASES, Part
from ..rules.moves import STEPS, Aim, Answer, Discard, Done, GiveUp, Play, Roll, Step, Unite
from ..rules.view import View


def question(view: View, names: Names) -> str:
    """What is being asked of a seat that may move."""
    if view.steps_left:
        return f"Do what the card says, on your honour: {counted(view.steps_left, 'step')} at most."
    if view.question:
        return f"On your honour: {view.question}"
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


@label.register
def _with_a_card(move: Play | Discard | GiveUp | Unite, view: View, names: Names) -> str:
    card, loss = view.held(move.card), view.loss
    match move:
        case Discard():
            return f"Discard {card.name}"
        case GiveUp() if loss and loss.to is not None:
            return f"Give {card.name} to {names[loss.to]}"
        case GiveUp():
            return f"{'Set aside' if loss and loss.aside else 'Lose'} {card.name}"
        case Play() if move.target is not None:
            return f"Play {card.name} on {names[move.target]}"
    verb = {"collectible": "Collect", "monster": "Battle"}.get(card.kind, "Play")
    return f"{verb} {card.name}"


@label.register
def _aim(move: Aim, view: View, names: Names) -> str:
    return f"Play {view.action.name if view.action else 'it'} on {names[move.target]}"


@label.register
def _answer(move: Answer, view: View, names: Names) -> str:
    if view.question:
        return "Yes" if move.red else "No"
    if view.rules.burgundy_is_red:
        return "I am wearing red or burgundy" if move.red else "No red, and no burgundy"
    return "I am wearing red" if move.red else "No red (burgundy is not red)"


@label.register
def _roll(move: Roll, view: View, names: Names) -> str:
    if move.card is None:
        return "Roll"
    card = view.held(move.card)
    return f"Play {card.name} by hand" if card.by_hand else f"Roll with {card.name}"


@label.register
def _by_hand(move: Step | Done, view: View, names: Names) -> str:
    return "Take this step" if isinstance(move, Step) else "No more steps"


@refine.register
def _step_fields(move: Step, field: Field, view: View, names: Names) -> Field | None:
    fighting = view.battle is not None
    if field.name == "does":
        steps = {key: s for key, s in STEPS.items() if PHRASES[s.verb].in_battle == fighting}
        return replace(field, choices=tuple(steps), labels=tuple(map(_step, steps.values())))
    if field.name == "count":
        return replace(field, label="How many (N)")
    rivals = [(seat, name) for seat, name in enumerate(names) if seat != view.seat]
    who = dict([("you", "Me"), *rivals, ("others", "Everyone else"), ("everyone", "Everyone")])
    chosen = replace(field, label="Who “they” are", choices=tuple(who), labels=tuple(who.values()))
    return None if fighting else chosen


def _step(step: Part) -> str:
    """
    >>> _step(Part("take-card")), _step(Part("draw"))
    ('Take N cards from them', 'They draw N cards')
    """
    pattern = PHRASES[step.verb].pattern.replace("the hand of WHO", "their hand")
    who = step.who if step.who != "you" else "they" if pattern.startswith("WHO") else "them"
    words = pattern.replace("WHO", who)
    return words[0].upper() + words[1:]

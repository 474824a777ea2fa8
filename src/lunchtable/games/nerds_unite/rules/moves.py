"""What a player can do. `card` is the `id` of a card in the player's view."""

from lunchtable.engine import Move, Names, Seat
from lunchtable.games.nerds_unite.rules.view import View


class Play(Move, frozen=True, tag="play"):
    card: int
    target: Seat | None = None

    def label(self, view: View, names: Names) -> str:
        card = view.held(self.card)
        verb = {"collectible": "Collect", "monster": "Battle"}.get(card.kind, "Play")
        on = "" if self.target is None else f" on {names[self.target]}"
        return f"{verb} {card.name}{on}"


class Discard(Move, frozen=True, tag="discard"):
    card: int

    def label(self, view: View, names: Names) -> str:
        return f"Discard {view.held(self.card).name}"


class Aim(Move, frozen=True, tag="aim"):
    target: Seat

    def label(self, view: View, names: Names) -> str:
        return f"Play {view.action.name if view.action else 'it'} on {names[self.target]}"


class Answer(Move, frozen=True, tag="answer"):
    red: bool

    def label(self, view: View, names: Names) -> str:
        if view.rules.burgundy_is_red:
            return "I am wearing red or burgundy" if self.red else "No red, and no burgundy"
        return "I am wearing red" if self.red else "No red (burgundy is not red)"


class GiveUp(Move, frozen=True, tag="give-up"):
    card: int

    def label(self, view: View, names: Names) -> str:
        name = view.held(self.card).name
        if view.loss and view.loss.to is not None:
            return f"Give {name} to {names[view.loss.to]}"
        return f"Set aside {name}" if view.loss and view.loss.aside else f"Lose {name}"


class Pass(Move, frozen=True, tag="pass"):
    """In the moment before a battle, and at no other time."""


class Unite(Move, frozen=True, tag="unite"):
    card: int

    def label(self, view: View, names: Names) -> str:
        return f"Play {view.held(self.card).name}"


class Roll(Move, frozen=True, tag="roll"):
    card: int | None = None
    """A battle action to play with the roll."""

    def label(self, view: View, names: Names) -> str:
        return "Roll" if self.card is None else f"Roll with {view.held(self.card).name}"

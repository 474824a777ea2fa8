"""What happens in a game, and how the log says it."""

from collections.abc import Sequence
from typing import Literal

from lunchtable.engine import Event, Names, Seat
from lunchtable.games.nerds_unite.rules.arithmetic import Verdict
from lunchtable.games.nerds_unite.rules.cards import Face
from lunchtable.kit.english import counted, ended, listed


class Began(Event, frozen=True, tag="began"):
    first: Seat

    def sentence(self, names: Names) -> str:
        return f"The school year begins. The die says that {names[self.first]} goes first."


class Dealt(Event, frozen=True, tag="dealt"):
    seat: Seat
    cards: list[str]

    def sentence(self, names: Names) -> str:
        return ended(f"{names[self.seat]} is dealt {listed(self.cards)}")

    def audience(self) -> Sequence[Seat]:
        return (self.seat,)

    def cover(self, names: Names) -> str:
        return f"{names[self.seat]} is dealt {counted(len(self.cards), 'card')}."


class Drew(Event, frozen=True, tag="drew"):
    seat: Seat
    card: str

    def sentence(self, names: Names) -> str:
        return ended(f"{names[self.seat]} draws {self.card}")

    def audience(self) -> Sequence[Seat]:
        return (self.seat,)

    def cover(self, names: Names) -> str:
        return f"{names[self.seat]} draws a card."


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    card: Face
    target: Seat | None = None
    as_drawn: bool = False

    def sentence(self, names: Names) -> str:
        name, card = names[self.seat], self.card
        if card.kind == "collectible":
            return ended(f"{name} collects {card.name}, worth {counted(card.points, 'point')}")
        if card.kind == "monster":
            return f"{name} starts a battle with {card.name}, a {card.monster} with {card.hp} HP."
        on = "" if self.target is None else f" on {names[self.target]}"
        how = "must at once play" if self.as_drawn else "plays"
        played = f"{name} {how} {card.name}{on}"
        if card.kind in ("phobia", "inspiration") or card.unites:
            return ended(played)
        if card.effect:
            return f"{played} ({card.does})."
        return f"{ended(played)} {ended(card.text or 'Nothing happens')}"


class Discarded(Event, frozen=True, tag="discarded"):
    seat: Seat
    card: str
    at_random: bool = False

    def sentence(self, names: Names) -> str:
        how = ", picked at random" if self.at_random else ""
        return ended(f"{names[self.seat]} discards {self.card}{how}")


class Passed(Event, frozen=True, tag="passed"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} has no cards, and so passes."


class Cured(Event, frozen=True, tag="cured"):
    seat: Seat
    phobias: list[str]
    left: int

    def sentence(self, names: Names) -> str:
        now = f"has {counted(self.left, 'phobia')} left" if self.left else "can collect again"
        return f"{names[self.seat]} gets over {listed(self.phobias)}, and {now}."


class PhobiaGiven(Event, frozen=True, tag="phobia-given"):
    seat: Seat
    to: Seat
    card: str

    def sentence(self, names: Names) -> str:
        return f"{names[self.to]} catches {self.card} from {names[self.seat]}."


class CardMoved(Event, frozen=True, tag="card-moved"):
    seat: Seat
    to: Seat
    card: str

    def sentence(self, names: Names) -> str:
        return f"{names[self.to]} gets {self.card} from {names[self.seat]}'s hand."

    def audience(self) -> Sequence[Seat]:
        return (self.seat, self.to)

    def cover(self, names: Names) -> str:
        return f"{names[self.to]} gets a card from {names[self.seat]}'s hand."


class Swapped(Event, frozen=True, tag="swapped"):
    seat: Seat
    other: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} and {names[self.other]} swap hands."


class Parted(Event, frozen=True, tag="parted"):
    seat: Seat
    card: str
    to: Seat | None = None

    def sentence(self, names: Names) -> str:
        to = "the discard pile" if self.to is None else names[self.to]
        return f"{self.card} goes from {names[self.seat]}'s collection to {to}."


class Blocked(Event, frozen=True, tag="blocked"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} has a phobia, and so cannot be handed a collectible."


class NothingToLose(Event, frozen=True, tag="nothing-to-lose"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} has no collectible to part with."


class TurnsChanged(Event, frozen=True, tag="turns-changed"):
    seat: Seat
    by: int

    def sentence(self, names: Names) -> str:
        verb = "gains" if self.by > 0 else "loses"
        return f"{names[self.seat]} {verb} {counted(abs(self.by), 'turn')}."


class Answered(Event, frozen=True, tag="answered"):
    seat: Seat
    red: bool

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} is {'' if self.red else 'not '}wearing red, on their honour."


class Skipped(Event, frozen=True, tag="skipped"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} sits out a lost turn."


class ExtraTurn(Event, frozen=True, tag="extra-turn"):
    seat: Seat

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} has an extra turn."


class Fought(Event, frozen=True, tag="fought"):
    """One roll against a monster: a fighter's own or, `united`, everyone's."""

    seat: Seat
    monster: Face
    hp: int
    faces: list[int]
    bonus: int
    verdict: Verdict
    united: bool = False

    def sentence(self, names: Names) -> str:
        who = "The united nerds roll" if self.united else f"{names[self.seat]} rolls"
        rolled, total = f"{who} {listed(self.faces)}", sum(self.faces) + self.bonus
        if self.verdict.startswith("critical"):
            return f"{rolled}. A {self.faces[-1]} is a {self.verdict}!"
        if self.bonus:
            rolled += f", plus {self.bonus}"
        if self.bonus or len(self.faces) > 1:
            rolled += f", for {total}"
        if self.verdict == "win":
            return f"{rolled}: enough to beat {self.hp} HP."
        if self.united:
            return f"{rolled}: not enough to beat {self.hp} HP."
        monster = self.monster.name
        if self.verdict == "standoff":
            return f"{rolled}: exactly its HP, so a standoff. {monster} has 0 HP left."
        return f"{rolled}: short of {self.hp}. {monster} has {self.hp - total} HP left."


class SetAside(Event, frozen=True, tag="set-aside"):
    seat: Seat
    card: str

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} sets {self.card} aside, to be lost unless someone wins."


class BattleEnded(Event, frozen=True, tag="battle-ended"):
    monster: Face
    starter: Seat
    victor: Seat | None
    aside: list[str]

    def sentence(self, names: Names) -> str:
        if self.victor is None:
            spoils = f", and makes off with {listed(self.aside)}" if self.aside else ""
            return ended(f"{self.monster.name} wins{spoils}")
        saved = f", saving {listed(self.aside)}" if self.aside else ""
        return ended(f"{names[self.victor]} defeats {self.monster.name}{saved}")


class NextUp(Event, frozen=True, tag="next-up"):
    seat: Seat
    why: Literal["victor", "no victor"]

    def sentence(self, names: Names) -> str:
        if self.why == "victor":
            return f"As the victor, {names[self.seat]} plays next."
        return f"With no victor, play goes back to {names[self.seat]}, who started the battle."


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    cards: int

    def sentence(self, names: Names) -> str:
        return f"The discards and the Badge make a new pile of {counted(self.cards, 'card')}."


class Honored(Event, frozen=True, tag="honored"):
    seat: Seat
    card: Face

    def sentence(self, names: Names) -> str:
        points = counted(self.card.points, "point")
        return f"{names[self.seat]} draws {self.card.name}, and keeps it for {points}."


class LastCard(Event, frozen=True, tag="last-card"):
    play_out: bool

    def sentence(self, names: Names) -> str:
        rest = (
            "play goes on until every hand is empty" if self.play_out else "everyone has one more"
        )
        return f"That was the last card. After this turn, {rest}."


class RolledOff(Event, frozen=True, tag="rolled-off"):
    rolls: list[tuple[Seat, int]]

    def sentence(self, names: Names) -> str:
        rolls = listed(f"{names[seat]} rolls {face}" for seat, face in self.rolls)
        return f"A tie for the lead: {rolls}."


class Won(Event, frozen=True, tag="won"):
    seat: Seat
    points: int

    def sentence(self, names: Names) -> str:
        points = counted(self.points, "point")
        return f"The year is over. {names[self.seat]} is the top nerd, with {points}."

"""What a check of a deck finds."""

from collections import Counter

from msgspec import Struct

from lunchtable.engine import BadInput

from ...rules.cards import BELONGS_TO, KINDS, MAX_PLAYERS, Card, Deck, Kind, cards_needed

_MOST_NAMED = 10


class Problem(Struct, frozen=True):
    """What is wrong and what to do about it. One with the whole deck has no place."""

    message: str
    row: int | None = None
    column: str | None = None
    cell: str | None = None
    """As a spreadsheet names it: "C7"."""
    card: str | None = None
    """The name in that row."""

    @property
    def place(self) -> str:
        if self.row is None:
            return "The whole deck"
        column = f", column “{self.column}”" if self.column else ""
        cell = f" (cell {self.cell})" if self.cell else ""
        return f"Row {self.row}{column}{cell}" + (f", card “{self.card}”" if self.card else "")

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Written(Struct, frozen=True):
    """An effect in its designer's words, and how any doubtful ones were taken."""

    words: str
    doubts: tuple[str, ...]


class Report(Struct, frozen=True):
    cards: tuple[Card, ...]
    """Those whose rows have no problem."""
    problems: tuple[Problem, ...] = ()
    ignored: tuple[str, ...] = ()
    """The titles of columns that were not read, and may have been meant to be."""
    notes: tuple[str, ...] = ()
    """What may not have been read as it was meant, such as text in a guessed encoding."""
    written: dict[int, Written] = {}
    """By place in `cards`, for each effect that was not typed in the plain form, or is in doubt."""
    name: str = ""

    def deck(self) -> Deck:
        if self.problems:
            raise BadInput("\n".join([self.verdict, *map(str, self.problems), *self.notes]))
        return Deck(self.cards, self.name)

    @property
    def total(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def kinds(self) -> dict[Kind, int]:
        counts = Counter(card.kind for card in self.cards for _ in range(card.copies))
        return {kind: counts[kind] for kind in KINDS if counts[kind]}

    @property
    def text_only(self) -> list[Card]:
        """The cards whose words are shown when they are played, and change nothing."""
        return [c for c in self.cards if c.kind in BELONGS_TO["effect"] and not c.effect]

    @property
    def seats(self) -> int:
        """The most players that a deck without problems can deal to."""
        pile = self.total - self.kinds.get("badge", 0)
        return max(n for n in range(2, MAX_PLAYERS + 1) if cards_needed(n) <= pile)

    @property
    def verdict(self) -> str:
        if count := len(self.problems):
            return f"This deck cannot be used yet: it has {count:,} problem{'s' * (count != 1)}."
        ready = f"This deck is ready to play: {self.total:,} cards, for up to {self.seats} players."
        ignored = ", ".join(self.ignored[:_MOST_NAMED]) + "…" * (len(self.ignored) > _MOST_NAMED)
        return f"{ready} Columns that were not read: {ignored}." if ignored else ready

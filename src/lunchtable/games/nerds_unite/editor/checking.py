"""What the game makes of a saved deck's cells."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from lunchtable.engine import BadInput
from lunchtable.kit.decks import CheckedCard, CheckedDeck, SavedCard, SavedDeck
from lunchtable.kit.pictures import PHOTO

from ..decks.cards import CardReading, names_in, read_card
from ..decks.files.report import Report
from ..rules.cards import Deck, deck_problems, face_of
from ..screen.cards import Card, card_by_name, card_on_screen

BLANK_CARD = {"name": "New card", "kind": "collectible", "effect": ""}


def is_blank(card: SavedCard) -> bool:
    """A new card is kept out of the deck, as a deleted one is, until something on it is changed."""
    return card.deleted and card.cells == BLANK_CARD


class ReadCard(Struct, frozen=True):
    saved: SavedCard
    reading: CardReading

    @property
    def shown(self) -> Card:
        card = self.reading.card
        if not self.reading.problems:
            return card_on_screen(face_of(card))
        # Its numbers and its rule are only guesses.
        kind = None if "kind" in self.reading.problems else card.kind
        bare = card_by_name(self.name, kind, card.picture)
        return replace(bare, flavour=card.text[:400])

    @property
    def name(self) -> str:
        return self.reading.card.name[:60] or f"Card {self.saved.number}"

    @property
    def own_words(self) -> str:
        return self.saved.cells.get("effect") or self.saved.cells.get("text", "")


class ReadDeck:
    def __init__(self, saved: SavedDeck) -> None:
        self.saved = saved
        self.kept = [card for card in saved.cards if not card.deleted]
        self.names = names_in(card.cells for card in self.kept)

    def read(self, card: SavedCard) -> ReadCard:
        return ReadCard(card, read_card(card.cells, self.names))

    @cached_property
    def cards(self) -> list[ReadCard]:
        return [self.read(card) for card in self.kept]

    @property
    def deleted(self) -> list[ReadCard]:
        return [self.read(card) for card in self.saved.cards if card.deleted and not is_blank(card)]

    @property
    def first_of_each_kind(self) -> dict[str, int]:
        firsts: dict[str, int] = {}
        for card in self.cards:
            firsts.setdefault(card.reading.card.kind, card.saved.number)
        return firsts

    @property
    def unfinished(self) -> list[ReadCard]:
        return [card for card in self.cards if card.reading.problems]

    @property
    def needing_a_look(self) -> list[ReadCard]:
        """Those that cannot be played come first, and then those with a question."""
        sound = [card for card in self.cards if not card.reading.problems]
        doubtful = [card for card in sound if card.reading.questions or card.reading.notes]
        return self.unfinished + sorted(doubtful, key=lambda card: not card.reading.questions)

    @cached_property
    def report(self) -> Report:
        """Of the cards that have no problem."""
        return Report(tuple(card.reading for card in self.cards if not card.reading.problems))

    @cached_property
    def problems(self) -> Sequence[str]:
        """What the whole deck lacks cannot be told until each card can be read."""
        of_cards = [
            f"“{card.name}”, {column}: {problem}"
            for card in self.unfinished
            for column, problem in card.reading.problems.items()
        ]
        return of_cards or list(deck_problems(self.report.cards))

    @property
    def photos(self) -> list[str]:
        pictures = dict.fromkeys(card.reading.card.picture for card in self.cards)
        return list(filter(PHOTO.fullmatch, pictures))

    @property
    def sound_part(self) -> Deck:
        return Deck(self.report.cards, self.saved.name)

    def playable(self) -> Deck:
        if self.problems:
            raise BadInput("\n".join(["This deck cannot be played yet.", *self.problems[:10]]))
        return self.sound_part


def check(saved: SavedDeck) -> CheckedDeck:
    deck = ReadDeck(saved)
    gone = [deck.read(card) for card in saved.cards if card.deleted]
    cards = sorted(map(_checked, deck.cards + gone), key=lambda card: card.number)
    options = None if deck.problems else {"deck": to_builtins(deck.playable())}
    return CheckedDeck(cards, deck.problems, options)


def _checked(card: ReadCard) -> CheckedCard:
    saved, reading = card.saved, card.reading
    questions = {question.ask: question.answers for question in reading.questions}
    said = reading.english, reading.problems, questions, reading.notes
    return CheckedCard(saved.number, saved.cells, saved.deleted, *said)

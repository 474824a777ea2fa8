"""Decks as files: read from spreadsheets, written to them, and printed."""

from .files.reading import check_deck, read_deck

__all__ = ["check_deck", "read_deck"]

"""Decks as spreadsheets: read from them, and written to them."""

"""Telling players, away from the table, that it wants them."""

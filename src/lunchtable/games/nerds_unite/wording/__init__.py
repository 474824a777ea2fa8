"""Every sentence and label. Importing this gives the moves and events their words."""

from . import log
from .captions import breakdown, calendar, figure, flavour, rule, standings, turns_owed
from .prompts import question

__all__ = [
    "breakdown",
    "calendar",
    "figure",
    "flavour",
    "log",
    "question",
    "rule",
    "standings",
    "turns_owed",
]

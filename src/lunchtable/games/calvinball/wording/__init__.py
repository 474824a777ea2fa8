"""All of Calvinball's words. Importing this gives moves and events theirs."""

from . import prompts
from .captions import MONTHS, outcome, qs, rolled, score, standing
from .log import steps

__all__ = ["MONTHS", "outcome", "prompts", "qs", "rolled", "score", "standing", "steps"]

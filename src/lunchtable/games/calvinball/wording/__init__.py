"""All of Calvinball's words. Importing this gives moves and events theirs."""

from lunchtable.games.calvinball.wording import prompts
from lunchtable.games.calvinball.wording.captions import (
    MONTHS,
    outcome,
    qs,
    rolled,
    score,
    standing,
)
from lunchtable.games.calvinball.wording.log import steps

__all__ = ["MONTHS", "outcome", "prompts", "qs", "rolled", "score", "standing", "steps"]

"""Every sentence and label. Importing this gives the moves and events their words."""

from lunchtable.games.nerds_unite.wording import log
from lunchtable.games.nerds_unite.wording.captions import (
    breakdown,
    calendar,
    figure,
    rule,
    standings,
    turns_owed,
)
from lunchtable.games.nerds_unite.wording.prompts import question

__all__ = ["breakdown", "calendar", "figure", "log", "question", "rule", "standings", "turns_owed"]

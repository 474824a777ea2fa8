"""All that Nerdball says. Importing this gives the moves and events their words."""

from lunchtable.games.nerdball.wording import log, prompts

__all__ = ["log", "prompts"]

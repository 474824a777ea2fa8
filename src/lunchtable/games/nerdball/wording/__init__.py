"""All that Nerdball says. Importing this gives the moves and events their words."""

from . import log, prompts

__all__ = ["log", "prompts"]

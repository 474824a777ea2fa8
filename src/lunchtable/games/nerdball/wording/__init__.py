from lunchtable.games.nerdball.wording.prompts import *  # noqa: F403

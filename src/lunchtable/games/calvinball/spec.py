"""How Calvinball Redux introduces itself to lunchtable."""

from lunchtable.engine import GameSpec

from . import bot, wording  # noqa: F401 (registers the words)
from .narrator import writing
from .rules.game import Calvinball
from .rules.options import HouseRules

SPEC = GameSpec(
    name="calvinball",
    title="Calvinball Redux",
    blurb="Roll five dice for the next player, who must explain them. Poetry doubles the distance.",
    aim=(
        "Calvin and Hobbes each try to carry the ball into either goal; "
        "you are on no team, and tell the story of what the dice make them do."
    ),
    takes="about ten minutes",
    credit="A game by bakkart, from the Armor Games forum.",
    package="lunchtable.games.calvinball",
    game=Calvinball,
    options=HouseRules,
    min_players=1,
    max_players=50,
    bot=bot.choose,
    reason=bot.reason,
    narrator=writing.narrate,
    outcomes=("calvin", "hobbes", "level"),
    drop_in=True,
    simulation_options={"first_to": 1},
)

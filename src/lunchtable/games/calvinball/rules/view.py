"""What the table shows. Calvinball has no secrets, so everyone sees the same."""

from msgspec import Struct

from lunchtable.engine import Seat
from lunchtable.games.calvinball.rules.options import HouseRules
from lunchtable.games.calvinball.rules.play import Play
from lunchtable.games.calvinball.rules.state import Position


class View(Struct, frozen=True):
    position: Position
    last_play: Play | None
    last_poster: Seat | None
    options: HouseRules

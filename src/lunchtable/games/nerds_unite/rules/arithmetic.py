"""The sums of Nerds Unite!, apart from any game: how a roll ends, and what a collection scores."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

D20 = 20

Verdict = Literal["critical hit", "critical fail", "win", "standoff", "short"]
VICTORIES = ("critical hit", "win")


def judge(faces: Sequence[int], hp: int, bonus: int = 0, *, equal_wins: bool = False) -> Verdict:
    """How one roll ends. The first 20 or 1 settles it, whatever the total.

    >>> judge([12, 9], 20), judge([12, 8], 20), judge([19, 1], 5)
    ('win', 'standoff', 'critical fail')
    """
    for face in faces:
        if face == D20:
            return "critical hit"
        if face == 1:
            return "critical fail"
    total = sum(faces) + bonus
    if total == hp:
        return "win" if equal_wins else "standoff"
    return "win" if total > hp else "short"


class Bounty(Struct, frozen=True):
    """Every `size` monsters of the kinds in `kin` are worth `points`."""

    kin: tuple[str, ...]
    size: int
    points: int = 1


BOUNTIES = {
    "gym coach": Bounty(("gym coach",), 1, points=2),
    "cheerleader": Bounty(("cheerleader",), 1),
    "jock": Bounty(("jock",), 2),
    "pitcher": Bounty(("pitcher",), 2),
    "bully": Bounty(("bully",), 3),
}
_ATHLETES = Bounty(("jock", "pitcher"), 2)


def bounty(monster: str, *, pooled: bool = True) -> Bounty:
    return _ATHLETES if pooled and monster in _ATHLETES.kin else BOUNTIES[monster]


class Score(Struct, frozen=True):
    """Points, by where they come from."""

    collectibles: int
    gym_coaches: int
    cheerleaders: int
    jocks_and_pitchers: int
    bullies: int
    badge: int
    total: int
    monsters: int = 0
    """For the kinds that a deck names itself."""
    actions: int = 0


def score(
    collectibles: int,
    trophies: Mapping[str, int],
    *,
    pooled: bool = True,
    badge: int = 0,
    monsters: int = 0,
    actions: int = 0,
) -> Score:
    """The score for these points in collectibles and these numbers of the written monsters.

    >>> score(4, {"gym coach": 1, "jock": 1, "pitcher": 1, "bully": 2}).total
    7
    """
    written = _written_points(tuple(trophies.items()), pooled)
    total = collectibles + sum(written) + badge + monsters + actions
    return Score(collectibles, *written, badge, total, monsters, actions)


# Every view scores every player, and simulations make many views.
@lru_cache(maxsize=4096)
def _written_points(beaten: tuple[tuple[str, int], ...], pooled: bool) -> tuple[int, int, int, int]:
    points = dict.fromkeys(BOUNTIES, 0)
    for monster, _ in beaten:
        prize = bounty(monster, pooled=pooled)
        kin = sum([count for kind, count in beaten if kind in prize.kin])
        points[prize.kin[0]] = kin // prize.size * prize.points
    coaches, cheerleaders, jocks, pitchers, bullies = points.values()
    return coaches, cheerleaders, jocks + pitchers, bullies

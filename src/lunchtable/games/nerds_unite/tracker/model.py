"""What the tracker keeps count of. How a roll ends and what scores come from `arithmetic`."""

from msgspec import Struct

from lunchtable.engine import BadInput, Seat

from ..rules.arithmetic import D20, VICTORIES, Score, Verdict, judge, score
from ..rules.cards import Monster
from ..rules.chances import Chances, attempt_odds
from ..rules.options import HouseRules


class Tally(Struct):
    """What lies in front of one player."""

    name: str
    collectibles: int = 0
    extra: int = 0
    """Points beyond one a collectible: the Badge, and cards that say they are worth more."""
    trophies: dict[Monster, int] = {}


class Attempt(Struct):
    """One fighter's roll, or everyone's when they have united behind `seat`."""

    seat: Seat
    hp: int
    faces: list[int] = []
    rollers: list[Seat] = []
    """Whose die each face was."""
    bonus: int = 0
    extra_dice: int = 0
    keeps: bool = False
    verdict: Verdict | None = None
    set_aside: bool = False
    discarded: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class Fight(Struct):
    monster: Monster
    full_hp: int
    hp: int
    starter: Seat
    united: bool
    attempts: list[Attempt]
    victor: Seat | None = None
    losers: list[Seat] = []
    """Who had a collectible to discard when everyone lost one."""
    over: bool = False


class Tracker(Struct):
    players: list[Tally]
    rules: HouseRules
    fight: Fight | None = None
    """The battle under way, or else the last one."""

    def score_of(self, player: Tally) -> Score:
        pooled = self.rules.jocks_and_pitchers == "pooled"
        return score(player.collectibles + player.extra, player.trophies, pooled=pooled)

    def leaders(self) -> list[Tally]:
        best = max(self.score_of(player).total for player in self.players)
        return [player for player in self.players if self.score_of(player).total == best]

    def clockwise_from(self, seat: Seat) -> list[Seat]:
        return [*range(seat, len(self.players)), *range(seat)]

    def dice(self) -> list[Seat]:
        """Whose each die of the present attempt is, rolled or not."""
        fight = self._under_way()
        attempt = fight.attempts[-1]
        seats = self.clockwise_from(fight.starter) if fight.united else [attempt.seat]
        own = [seat for seat in seats for _ in range(1 + self.players[seat].collectibles)]
        return own + [attempt.seat] * attempt.extra_dice

    def chances(self) -> Chances:
        """The odds of the present attempt, given its dice so far."""
        attempt = self._under_way().attempts[-1]
        owed = len(self.dice()) - len(attempt.faces)
        return attempt_odds(owed, attempt.hp, attempt.total, equal_wins=self._equal_wins)

    def begin(self, starter: Seat, monster: Monster, hp: int, uniter: Seat | None) -> None:
        if self.fight and not self.fight.over:
            raise BadInput("A battle is under way. Finish it or call it off first.")
        first = Attempt(starter if uniter is None else uniter, hp)
        self.fight = Fight(monster, hp, hp, starter, uniter is not None, [first])

    def boost(self, bonus: int, extra_dice: int, keeps: bool) -> None:
        fight = self._under_way()
        attempt = fight.attempts[-1]
        if fight.united or attempt.faces:
            raise BadInput("A battle action comes before the dice, and not when all nerds unite.")
        attempt.bonus, attempt.extra_dice, attempt.keeps = bonus, extra_dice, keeps

    def roll(self, face: int) -> None:
        attempt = self._under_way().attempts[-1]
        attempt.rollers.append(self.dice()[len(attempt.faces)])
        attempt.faces.append(face)
        if face in (1, D20) or len(attempt.faces) == len(self.dice()):
            self._settle(attempt)

    def call_off(self) -> None:
        """Drop the battle. What was set aside goes home."""
        self._return_set_aside(self._under_way())
        self.fight = None

    def set_collectibles(self, seat: Seat, count: int) -> None:
        """A miscount may be put right in mid-roll, which can leave no dice owed."""
        self.players[seat].collectibles = count
        if self.fight and not self.fight.over:
            attempt, dice = self.fight.attempts[-1], self.dice()
            del attempt.faces[len(dice) :]
            attempt.rollers = dice[: len(attempt.faces)]
            if len(attempt.faces) == len(dice):
                self._settle(attempt)

    @property
    def _equal_wins(self) -> bool:
        return self.rules.equal_total == "wins"

    def _under_way(self) -> Fight:
        if self.fight is None or self.fight.over:
            raise BadInput("No battle is under way.")
        return self.fight

    def _settle(self, attempt: Attempt) -> None:
        fight = self._under_way()
        verdict = judge(attempt.faces, attempt.hp, attempt.bonus, equal_wins=self._equal_wins)
        attempt.verdict = verdict
        if verdict in VICTORIES:
            trophies = self.players[attempt.seat].trophies
            trophies[fight.monster] = trophies.get(fight.monster, 0) + 1
            self._return_set_aside(fight)
            fight.victor, fight.hp, fight.over = attempt.seat, 0, True
        elif fight.united or (verdict == "critical fail" and self.rules.criticals == "everyone"):
            fight.losers = [seat for seat in self.clockwise_from(fight.starter) if self._lose(seat)]
            fight.over = True
        else:
            if verdict == "critical fail":
                attempt.discarded = self._lose(attempt.seat)
            else:
                fight.hp -= attempt.total
                attempt.set_aside = (
                    verdict == "short" and not attempt.keeps and self._lose(attempt.seat)
                )
            fight.over = len(fight.attempts) == len(self.players)
            if not fight.over:
                fight.attempts.append(Attempt(self.clockwise_from(attempt.seat)[1], fight.hp))

    def _lose(self, seat: Seat) -> bool:
        """Take a collectible away, if there is one."""
        player = self.players[seat]
        had_one = player.collectibles > 0
        player.collectibles -= had_one
        return had_one

    def _return_set_aside(self, fight: Fight) -> None:
        for attempt in fight.attempts:
            self.players[attempt.seat].collectibles += attempt.set_aside

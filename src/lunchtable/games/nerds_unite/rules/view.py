"""All that one seat may know: the table, and its own hand."""

from msgspec import Struct

from lunchtable.engine import Seat

from .arithmetic import Score
from .cards import Face
from .chances import Chances, attempt_odds
from .events import Fought
from .state import Aiming, AskingRed, Courtesy, Fighting, Over, Parting, Retreating, State


class Place(Struct, frozen=True):
    """What lies in front of one player."""

    cards: int
    collectibles: list[Face]
    phobias: list[Face]
    trophies: list[Face]
    badge: Face | None
    lost_turns: int
    extra_turns: int
    score: Score

    @property
    def dice(self) -> int:
        return 1 + len(self.collectibles)


class Fight(Struct, frozen=True):
    monster: Face
    hp: int
    fighter: Seat
    aside: list[tuple[Seat, Face]]
    actions: list[Face]


class Loss(Struct, frozen=True):
    """Where a collectible that is being chosen will go: `to` a player, `aside`, or the discards."""

    to: Seat | None = None
    aside: bool = False


class Rules(Struct, frozen=True):
    """The house rules that bear on a decision."""

    equal_wins: bool
    criticals_hit_everyone: bool
    pooled: bool
    play_out: bool
    burgundy_is_red: bool


class View(Struct, frozen=True, kw_only=True):
    seat: Seat | None
    hand: list[Face]
    players: list[Place]
    phase: str
    turn: Seat
    pile: int
    discards: int
    top_discard: Face | None
    badge_to_come: bool
    """Whether the discards will make a new pile."""
    stage: str
    turns_left: int
    rules: Rules
    battle: Fight | None
    last_roll: Fought | None
    action: Face | None
    """The action that is waiting for a target or an answer."""
    loss: Loss | None
    winner: Seat | None

    def held(self, card: int) -> Face:
        """One of the viewer's own cards, in hand or collected."""
        collected = [] if self.seat is None else self.players[self.seat].collectibles
        return next(face for face in self.hand + collected if face.id == card)

    def odds(self, seat: Seat, hp: int, action: Face | None = None) -> Chances:
        """The chances of this player's roll, with or without a battle action."""
        dice, bonus = (action.amount("extra-dice"), action.amount("add")) if action else (0, 0)
        return self._odds(self.players[seat].dice + dice, hp, bonus)

    def united_odds(self, hp: int) -> Chances:
        return self._odds(sum([place.dice for place in self.players]), hp, 0)

    def _odds(self, dice: int, hp: int, bonus: int) -> Chances:
        # By the hundredth die a 20 or a 1 has ended all but 3 rolls in 100,000.
        return attempt_odds(min(dice, 100), hp, bonus, equal_wins=self.rules.equal_wins)


def view_of(game: State, seat: Seat | None) -> View:
    faces, phase, options = game.faces, game.phase, game.options
    return View(
        seat=seat,
        hand=[] if seat is None else [faces[card] for card in game.players[seat].hand],
        players=[
            Place(
                len(player.hand),
                [faces[card] for card in player.collectibles],
                [faces[card] for card in player.phobias],
                [faces[card] for card in player.trophies],
                faces[options.deck.badge] if player.badge else None,
                player.lost_turns,
                player.extra_turns,
                game.score_of(player),
            )
            for player in game.players
        ],
        phase=str(phase.__struct_config__.tag),
        turn=game.turn,
        pile=len(game.pile),
        discards=len(game.discards),
        top_discard=faces[game.discards[-1]] if game.discards else None,
        badge_to_come=options.badge == "on" and not game.reshuffled,
        stage=game.stage,
        turns_left=game.turns_left,
        rules=Rules(
            options.equal_total == "wins",
            options.criticals == "everyone",
            options.jocks_and_pitchers == "pooled",
            options.last_round == "play-out",
            options.burgundy_is_red == "yes",
        ),
        battle=_fight(game),
        last_roll=game.last_roll,
        action=faces[phase.card] if isinstance(phase, (Aiming, AskingRed)) else None,
        loss=_loss(game),
        winner=phase.winner if isinstance(phase, Over) else None,
    )


def _fight(game: State) -> Fight | None:
    if not isinstance(game.phase, (Courtesy, Fighting, Retreating)):
        return None
    battle, faces = game.phase.battle, game.faces
    aside = [(seat, faces[card]) for seat, card in battle.aside]
    actions = [faces[card] for card in battle.actions]
    return Fight(faces[battle.monster], battle.hp, battle.fighter, aside, actions)


def _loss(game: State) -> Loss | None:
    if isinstance(game.phase, Parting):
        return Loss(to=game.phase.to)
    if isinstance(game.phase, Retreating):
        return Loss(aside=not game.phase.for_good)
    return None

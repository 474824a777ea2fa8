"""Nerds Unite! as the engine sees it: who is asked what, and which rule takes each answer.

The rules themselves follow the rulebook's order, in `turns`, `actions`, `battle` and `ending`.
"""

from collections.abc import Collection, Sequence
from typing import Self

from lunchtable.engine import BadInput, Context, IllegalMove, Move, Result, Seat

from . import actions, battle, belongings, turns
from .cards import cards_needed
from .events import Began
from .moves import Aim, Answer, Discard, Done, GiveUp, Pass, Play, Roll, Step, Unite
from .options import HouseRules
from .state import (
    Aiming,
    AskingRed,
    Courtesy,
    Fighting,
    Over,
    Parting,
    Phase,
    Player,
    Playing,
    Retreating,
    State,
)
from .view import View, view_of

UNITE_IF_I_CAN = "unite"


class NerdsUnite(State):
    @classmethod
    def start(cls, players: int, options: HouseRules, ctx: Context) -> Self:
        pile = list(options.deck.pile)
        if len(pile) < cards_needed(players):
            raise BadInput(
                f"{players} players need a deck of at least {cards_needed(players)} cards, "
                f"and this one has {len(pile)}."
            )
        first = ctx.roll(players, "Who goes first") - 1
        ctx.emit(Began(first))
        seats = [Player() for _ in range(players)]
        game = cls(
            options=options, players=seats, pile=pile, first=first, turn=first, phase=Playing()
        )
        turns.deal(game, ctx)
        turns.begin_turn(game, first)
        game.phase = turns.carry_on(game, ctx)
        return game

    def waiting(self) -> Sequence[Seat]:
        # Here and below, not `match`, whose class patterns slow a simulation down.
        phase = self.phase
        if type(phase) is Playing:
            return (self.turn,)
        if isinstance(phase, (Courtesy, AskingRed)):
            return tuple(phase.waiting)
        if isinstance(phase, (Fighting, Retreating)):
            return (phase.battle.fighter,)
        if isinstance(phase, Parting):
            return [seat for seat, owed in enumerate(phase.owed) if owed]
        return (phase.player,) if isinstance(phase, Aiming) else ()

    def moves(self, seat: Seat) -> Sequence[Move]:
        phase = self.phase
        if type(phase) is Playing:
            return turns.choices(self, seat) if seat == self.turn else ()
        if type(phase) is Courtesy and seat in phase.waiting:
            return [Pass(), *map(Unite, self._battle_actions(seat, uniting=True))]
        if seat not in self.waiting():
            return ()
        if isinstance(phase, (Aiming, Fighting)) and phase.steps:
            return [Done() if isinstance(phase, Aiming) else Roll(), Step()]
        if isinstance(phase, Fighting):
            return [Roll(), *map(Roll, self._battle_actions(seat, uniting=False))]
        if isinstance(phase, Aiming):
            return [Aim(target) for target in range(len(self.players)) if target != seat]
        if isinstance(phase, AskingRed):
            return [Answer(red=False), Answer(red=True)]
        return [GiveUp(card) for card in dict.fromkeys(self.players[seat].collectibles)]

    def apply(self, seat: Seat, move: Move, ctx: Context) -> None:
        question = self._take(seat, move, ctx)
        self.phase = turns.carry_on(self, ctx) if question is None else question

    def view(self, seat: Seat | None) -> View:
        return view_of(self, seat)

    def result(self) -> Result:
        if isinstance(self.phase, Over):
            outcome = "roll-off" if self.phase.rolled_off else "points"
            return Result(outcome, (self.phase.winner,), self.first)
        return Result("closed early", tuple(self.leaders()), self.first)

    def default(self, seat: Seat) -> Move | None:
        """An absent player spends no battle action, and answers no."""
        asked_in_passing = isinstance(self.phase, (Courtesy, Fighting, AskingRed))
        return self.moves(seat)[0] if asked_in_passing else None

    def simultaneous(self) -> bool:
        return isinstance(self.phase, (Courtesy, AskingRed, Parting))

    def time_limit(self) -> float | None:
        return self.options.courtesy_seconds if isinstance(self.phase, Courtesy) else None

    def preferred(self, seat: Seat, preferences: Collection[str]) -> Move | None:
        if UNITE_IF_I_CAN not in preferences:
            return None
        return next((move for move in self.moves(seat) if isinstance(move, Unite)), None)

    def _battle_actions(self, seat: Seat, *, uniting: bool) -> list[int]:
        faces, found = self.faces, []
        for card in self.players[seat].hand:
            face = faces[card]
            if face.kind == "battle action" and face.unites == uniting and card not in found:
                found.append(card)
        return found

    def _take(self, seat: Seat, move: Move, ctx: Context) -> Phase | None:
        """Hand a move to its rule, which returns the next question if it has one."""
        phase = self.phase
        if type(move) is Play:
            return turns.play(self, seat, move.card, move.target, ctx)
        if type(move) is Discard:
            turns.discard(self, seat, move.card, ctx)
            return None
        if type(move) is Pass and type(phase) is Courtesy:
            return battle.let_pass(phase, seat)
        return self._take_for_battle(seat, move, ctx)

    def _take_for_battle(self, seat: Seat, move: Move, ctx: Context) -> Phase | None:
        phase = self.phase
        match move:
            case Roll() if isinstance(phase, Fighting):
                if move.card is None:
                    return battle.fight(self, phase.battle, phase.boost, ctx)
                return battle.fight_with(self, phase.battle, move.card, ctx)
            case Unite() if isinstance(phase, Courtesy):
                return battle.unite(self, phase.battle, seat, move.card, ctx)
            case Step() if isinstance(phase, Fighting):
                return battle.take_step(self, phase, move, ctx)
            case GiveUp() if isinstance(phase, Retreating):
                return battle.retreat(self, phase, move.card, ctx)
        return self._take_for_action(seat, move, ctx)

    def _take_for_action(self, seat: Seat, move: Move, ctx: Context) -> Phase | None:
        phase = self.phase
        match move:
            case Done():
                return None
            case Step() if isinstance(phase, Aiming):
                actions.take_step(self, phase, move, ctx)
                return None
            case GiveUp() if isinstance(phase, Parting):
                return belongings.give_up(self, phase, seat, move.card, ctx)
            case Aim() if isinstance(phase, Aiming):
                return actions.aim(self, seat, phase.card, move.target, ctx)
            case Answer() if isinstance(phase, AskingRed):
                return actions.answer(self, phase, seat, move.red, ctx)
        raise IllegalMove("That move is not one of those on offer now.")

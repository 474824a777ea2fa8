"""Actions: each goes on the discard pile, and then its player does what it says.

An action becomes chores, since any part of it may stop to ask a question or draw another action.
A part that cannot happen does nothing.
"""

from lunchtable.engine import Context, Seat

from .belongings import cure, demand
from .cards import MAX_PHOBIAS
from .effects import Part, Who
from .events import Answered, CardMoved, Discarded, PhobiaGiven, Played, Swapped, TurnsChanged
from .state import Aiming, AskingRed, Do, Draw, Phase, State


def play_as_drawn(game: State, seat: Seat, card: int, ctx: Context) -> Phase | None:
    game.discards.append(card)
    if not game.faces[card].targeted:
        return aim(game, seat, card, None, ctx)
    if len(game.players) == 2:
        return aim(game, seat, card, game.left_of(seat), ctx)
    return Aiming(card, seat)


def aim(game: State, seat: Seat, card: int, target: Seat | None, ctx: Context) -> Phase | None:
    ctx.emit(Played(seat, game.faces[card], target, as_drawn=True))
    return begin(game, seat, card, target)


def begin(game: State, seat: Seat, card: int, target: Seat | None) -> Phase | None:
    for part in game.faces[card].effect:
        if part.who == "anyone in red":
            return AskingRed(card, seat, target, game.clockwise_from(seat))
    _plan(game, seat, card, target, [])
    return None


def answer(game: State, asking: AskingRed, seat: Seat, red: bool, ctx: Context) -> Phase | None:
    ctx.emit(Answered(seat, red))
    asking.waiting.remove(seat)
    if red:
        asking.in_red.append(seat)
    if asking.waiting:
        return asking
    _plan(game, asking.player, asking.card, asking.target, asking.in_red)
    return None


def do(game: State, chore: Do, ctx: Context) -> Phase | None:
    part, player = chore.part, chore.player
    rivals = [seat for seat in chore.seats if seat != player]
    match part.verb:
        case "lose-collectible":
            return demand(game, chore.seats, part.count, None, ctx)
        case "take-collectible":
            return demand(game, rivals, part.count, player, ctx)
        case "give-collectible":
            return demand(game, [player], part.count, rivals[0], ctx)
    for seat in rivals if part.verb == "take-card" else chore.seats:
        _affect(game, part, player, seat, ctx)
    return None


def _plan(game: State, player: Seat, card: int, target: Seat | None, in_red: list[Seat]) -> None:
    """Put an action's parts ahead of any other chores."""
    chores: list[Draw | Do] = []
    for part in game.faces[card].effect:
        seats = _whom(game, part.who, player, target, in_red)
        if part.verb == "draw":
            chores += [Draw(seat) for seat in seats for _ in range(part.count)]
        else:
            chores.append(Do(part, player, seats))
    game.chores[:0] = chores


def _whom(game: State, who: Who, player: Seat, target: Seat | None, red: list[Seat]) -> list[Seat]:
    everyone = game.clockwise_from(player)
    match who:
        case "you":
            return [player]
        case "target":
            return [seat for seat in everyone if seat == target]
        case "others":
            return everyone[1:]
        case "everyone":
            return everyone
        case "leaders":
            return sorted(game.leaders(), key=everyone.index)
        case "anyone in red":
            return sorted(red, key=everyone.index)


def _affect(game: State, part: Part, player: Seat, seat: Seat, ctx: Context) -> None:
    mine, theirs = game.players[player], game.players[seat]
    match part.verb:
        case "discard":
            for card in _pluck(theirs.hand, part.count, ctx):
                game.discards.append(card)
                ctx.emit(Discarded(seat, game.faces[card].name, at_random=True))
        case "lose-turn" if game.stage == "drawing":
            theirs.lost_turns += part.count
            ctx.emit(TurnsChanged(seat, -part.count))
        case "gain-turn" if game.stage == "drawing":
            theirs.extra_turns += part.count
            ctx.emit(TurnsChanged(seat, part.count))
        case "remove-phobia":
            cure(game, seat, part.count, ctx)
        case "take-card":
            _hand_over(game, seat, player, part.count, ctx)
        case "give-card":
            _hand_over(game, player, seat, part.count, ctx)
        case "give-phobia":
            for _ in range(min(part.count, len(mine.phobias), MAX_PHOBIAS - len(theirs.phobias))):
                theirs.phobias.append(card := mine.phobias.pop(0))
                ctx.emit(PhobiaGiven(player, seat, game.faces[card].name))
        case "swap-hands":
            mine.hand, theirs.hand = theirs.hand, mine.hand
            ctx.emit(Swapped(player, seat))


def _hand_over(game: State, giver: Seat, taker: Seat, count: int, ctx: Context) -> None:
    for card in _pluck(game.players[giver].hand, count, ctx):
        game.players[taker].hand.append(card)
        ctx.emit(CardMoved(giver, taker, game.faces[card].name))


def _pluck(hand: list[int], count: int, ctx: Context) -> list[int]:
    return [hand.pop(ctx.pick(len(hand))) for _ in range(min(count, len(hand)))]

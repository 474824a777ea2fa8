"""A battle, from the monster's arrival to who plays next.

Each function returns the question that the battle stops at, or None once it is over.
"""

from lunchtable.engine import Context, Seat

from .arithmetic import D20, VICTORIES, Verdict, judge
from .belongings import cure, demand, has_a_choice, part_with
from .cards import MAX_PHOBIAS
from .effects import MAX_PARTS, Effect, amount
from .events import BattleEnded, Fought, NextUp, Played, SetAside, Stepped
from .moves import Step
from .state import Battle, Courtesy, Fighting, Phase, Retreating, State


def begin(game: State, monster: int) -> Phase:
    """Every seat is asked, whatever it holds, so that the pause gives nothing away."""
    game.last_roll = None
    battle = Battle(monster, game.faces[monster].hp, fighter=game.turn)
    return Courtesy(battle, game.round_from(game.turn))


def let_pass(courtesy: Courtesy, seat: Seat) -> Phase:
    courtesy.waiting.remove(seat)
    return courtesy if courtesy.waiting else Fighting(courtesy.battle)


def unite(game: State, battle: Battle, seat: Seat, card: int, ctx: Context) -> Phase | None:
    """Everyone's dice make one roll, and the monster goes to whoever called them together."""
    _play_action(game, battle, seat, card, ctx)
    everyone = game.round_from(game.turn)
    owners = [owner for owner in everyone for _ in range(_dice_of(game, owner))]
    faces = _roll(len(owners), "All nerds unite", ctx)
    verdict = _judge(game, battle, seat, faces, 0, ctx, united=True)
    if verdict == "critical hit":
        _clear_phobias(game, owners[len(faces) - 1], ctx)
    if verdict in VICTORIES:
        _end(game, battle, seat, ctx)
        return None
    return _everyone_loses(game, battle, ctx)


def fight_with(game: State, battle: Battle, card: int, ctx: Context) -> Phase | None:
    _play_action(game, battle, battle.fighter, card, ctx)
    if game.faces[card].by_hand:
        return Fighting(battle, steps=MAX_PARTS)
    return fight(game, battle, game.faces[card].effect, ctx)


def take_step(game: State, fighting: Fighting, step: Step, ctx: Context) -> Phase | None:
    """One step of a battle action that is carried out by hand. The roll follows the last."""
    battle, boost = fighting.battle, fighting.boost
    if step.does:
        part, _ = step.part(battle.fighter)
        ctx.emit(Stepped(battle.fighter, part, None))
        boost += (part,)
    if fighting.steps > 1:
        return Fighting(battle, fighting.steps - 1, boost)
    return fight(game, battle, boost, ctx)


def fight(game: State, battle: Battle, boost: Effect, ctx: Context) -> Phase | None:
    """One fighter's one attempt, with whatever a battle action does."""
    seat = battle.fighter
    faces = _roll(_dice_of(game, seat) + amount(boost, "extra-dice"), "Battle", ctx)
    bonus = amount(boost, "add") + (sum(faces) if amount(boost, "double") else 0)
    verdict = _judge(game, battle, seat, faces, bonus, ctx)

    if verdict == "critical hit":
        _clear_phobias(game, seat, ctx)
    if verdict in VICTORIES:
        _end(game, battle, seat, ctx)
        return None
    if verdict == "critical fail":
        if game.options.criticals == "everyone":
            return _everyone_loses(game, battle, ctx)
        return _lose_one(game, Retreating(battle, for_good=True), ctx)
    battle.hp -= sum(faces) + bonus
    if verdict == "short" and not amount(boost, "keep"):
        return _lose_one(game, Retreating(battle, for_good=False), ctx)
    return _next_fighter(game, battle, ctx)


def retreat(game: State, retreating: Retreating, card: int, ctx: Context) -> Phase | None:
    """The fighter gives up this collectible, and the next one steps up."""
    battle, seat = retreating.battle, retreating.battle.fighter
    if retreating.for_good:
        part_with(game, seat, card, None, ctx)
    else:
        game.players[seat].collectibles.remove(card)
        battle.aside.append((seat, card))
        ctx.emit(SetAside(seat, game.faces[card].name))
    return _next_fighter(game, battle, ctx)


def _play_action(game: State, battle: Battle, seat: Seat, card: int, ctx: Context) -> None:
    game.players[seat].hand.remove(card)
    battle.actions.append(card)
    ctx.emit(Played(seat, game.faces[card]))


def _dice_of(game: State, seat: Seat) -> int:
    return 1 + len(game.players[seat].collectibles)


def _roll(dice: int, why: str, ctx: Context) -> list[int]:
    """Every die in turn, even once the HP is beaten, unless a 20 or a 1 comes first."""
    faces = []
    for _ in range(dice):
        faces.append(face := ctx.roll(D20, why))
        if face == 1 or face == D20:
            break
    return faces


def _judge(
    game: State,
    battle: Battle,
    seat: Seat,
    faces: list[int],
    bonus: int,
    ctx: Context,
    united: bool = False,
) -> Verdict:
    verdict = judge(faces, battle.hp, bonus, equal_wins=game.options.equal_total == "wins")
    monster = game.faces[battle.monster]
    game.last_roll = Fought(seat, monster, battle.hp, faces, bonus, verdict, united)
    ctx.emit(game.last_roll)
    return verdict


def _clear_phobias(game: State, roller: Seat, ctx: Context) -> None:
    for seat in game.round_from(roller) if game.options.criticals == "everyone" else [roller]:
        cure(game, seat, MAX_PHOBIAS, ctx)


def _everyone_loses(game: State, battle: Battle, ctx: Context) -> Phase | None:
    _end(game, battle, None, ctx)
    return demand(game, game.round_from(game.turn), 1, None, ctx)


def _lose_one(game: State, retreating: Retreating, ctx: Context) -> Phase | None:
    seat = retreating.battle.fighter
    if has_a_choice(game, seat, 1):
        return retreating
    if owned := game.players[seat].collectibles:
        return retreat(game, retreating, owned[-1], ctx)
    return _next_fighter(game, retreating.battle, ctx)


def _next_fighter(game: State, battle: Battle, ctx: Context) -> Phase | None:
    battle.fighter = game.after(battle.fighter)
    if battle.fighter != game.turn:
        return Fighting(battle)
    _end(game, battle, None, ctx)
    return None


def _end(game: State, battle: Battle, victor: Seat | None, ctx: Context) -> None:
    starter, faces = game.turn, game.faces
    aside = [faces[card].name for _, card in battle.aside]
    owners = [owner for owner, _ in battle.aside]
    ctx.emit(BattleEnded(faces[battle.monster], starter, victor, aside, owners))
    game.discards += battle.actions
    if victor is None:
        game.discards += [card for _, card in battle.aside]
        game.discards.append(battle.monster)
        game.next_up = starter
    else:
        for owner, card in battle.aside:
            game.players[owner].collectibles.append(card)
        game.players[victor].trophies.append(battle.monster)
        game.next_up = game.after(starter) if victor == starter else victor
    if victor != starter and game.stage == "drawing":
        ctx.emit(NextUp(game.next_up, "no victor" if victor is None else "victor"))

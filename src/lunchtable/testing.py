"""The conformance check: does a game keep the promises that lunchtable relies on?

It needs no test framework. A broken promise raises `AssertionError`; that, and any error from the
game itself, carries a note of the table and the move at which it happened.

>>> check_game("nerdball", players=[2])
"""

import io
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from random import Random
from typing import Any, get_args

import msgspec
from rich.console import Console

from lunchtable.engine import (
    Choice,
    Event,
    Field,
    Game,
    GameSpec,
    Move,
    Number,
    Options,
    Recorder,
    Roll,
    Script,
    Seat,
    offers,
    read_move,
)
from lunchtable.engine.narration import fill_blank_texts
from lunchtable.engine.registry import find_game
from lunchtable.kit.english import listed
from lunchtable.kit.log import Line
from lunchtable.kit.screen import Sight
from lunchtable.kit.stage import Mood

__all__ = ["check_game"]

Invariant = Callable[[Any, Sequence[Any]], object]

_STAGE_FUNCTIONS = ("beats", "standing", "farewell", "awards")
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode  # Markup is text too


def check_game(
    game: str | GameSpec,
    *,
    players: Iterable[int] | None = None,
    options: Mapping[str, Any] | None = None,
    invariant: Invariant | None = None,
    rounds: int = 1,
    seed: int = 0,
    max_moves: int = 5000,
) -> None:
    """Play whole games, with each number of `players` under each value of each house rule.

    `options` fixes some house rules. `invariant` is called with every state that is reached and
    the events that led to it, and raises or returns False if, say, a card has gone missing. More
    `rounds` try more combinations. A game that has a bell is also played with that.

    By default it plays the eight smallest table sizes and the largest, under each choice of each
    house rule, and each number's default and bounds. It fails unless:

    - a waiting seat always has a move, and no other seat does;
    - every offer can be played from its fields alone, as can bots' moves and default moves;
    - a move with the same dice comes out the same, and looking at the game changes nothing;
    - every state reloads equal, every view encodes, and every event has a sentence;
    - a game whose events have an `audience` has `hidden_hands` set;
    - every state has a result and a headline;
    - `screen.py` and `stage.py` work for each seat and a spectator, and their results encode;
    - a `stage.py` defines `beats`, `standing`, `farewell` or `awards`;
    - `beats` gives at least one beat, and each has a valid `mood`;
    - the game ends within `max_moves`, and people can join and leave a drop-in game.
    """
    spec = find_game(game) if isinstance(game, str) else game
    stage, told = spec.part("stage"), False
    is_used = not stage or any(hasattr(stage, name) for name in _STAGE_FUNCTIONS)
    _require(is_used, f"stage.py has no function called {listed(_STAGE_FUNCTIONS, 'or')}.")
    fewest, most = spec.min_players, spec.max_players
    for count in players or sorted({*range(fewest, min(fewest + 8, most)), most}):
        spec.check_players(count)
        rng = Random(f"{seed} {count}")
        fixed = {**spec.simulation_options, **(options or {})}
        games: list[tuple[dict[str, Any], int | None]]
        games = [(rules, None) for _ in range(rounds) for rules in _rule_sets(spec, fixed, rng)]
        if spec.game.has_bell():
            games.append((games[0][0], Random(f"bell {seed} {count}").randrange(4 * count)))
        for rules, bell_after in games:
            checked = _CheckedGame(spec, count, rng, invariant)
            try:
                checked.play(spec.read_options({**rules, **fixed}), max_moves, bell_after)
            except Exception as error:
                error.add_note(
                    f"{spec.name} with {count} players, house rules {rules} and seed {seed}, "
                    f"after {checked.made} moves."
                    + (f" The last one tried was {checked.tried!r}." if checked.tried else "")
                )
                raise
            told |= checked.told
    has_beats = hasattr(stage, "beats")
    _require(told or not has_beats, "`beats` never gave a beat. Is each `line.kind` spelt right?")


def _rule_sets(spec: GameSpec, fixed: Mapping[str, Any], rng: Random) -> Iterator[dict[str, Any]]:
    """A few random sets of house rules, which between them have every value of every rule."""
    values = {rule.name: _values(rule) for rule in spec.house_rules if rule.name not in fixed}
    for choices in values.values():
        rng.shuffle(choices)
    for index in range(max([2, *map(len, values.values())])):
        yield {name: choices[index % len(choices)] for name, choices in values.items()}


def _values(rule: Field) -> list[Any]:
    if isinstance(rule, Choice):
        return list(rule.choices)
    return [rule.default, rule.min, rule.max] if isinstance(rule, Number) else [rule.default]


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)


class _RandomSource:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def roll(self, sides: int, why: str) -> Roll:
        _require(why, "A roll does not say what it is for.")
        return Roll(sides, self._rng.randint(1, sides), why)

    def pick(self, count: int) -> int:
        return self._rng.randrange(count)


class _CheckedGame:
    """One game, checked at every step."""

    def __init__(
        self, spec: GameSpec, players: int, rng: Random, invariant: Invariant | None
    ) -> None:
        self.spec, self.rng, self.invariant = spec, rng, invariant
        self.seats = list(range(players))
        self.names = [f"Player {seat + 1}" for seat in self.seats]
        self.today = date(2000, rng.randint(1, 12), 15)
        self.drawn: set[frozenset[type[Move]]] = set()
        """The kinds of decision whose terminal board has been drawn."""
        self.screen, self.stage = spec.part("screen"), spec.part("stage")
        self.events: list[Event] = []
        self.log: list[Line] = []
        self.told = False
        """Whether the stage has given a beat."""
        self.made = 0
        self.tried: object = None

    def play(self, options: Options, max_moves: int, bell_after: int | None) -> None:
        ctx = self._context()
        game = self.spec.game.start(len(self.seats), options, ctx)
        self._check_step(game, ctx)
        self._record(ctx, None)
        while not game.over():
            _require(self.made < max_moves, "The game does not end. Set `simulation_options`?")
            if self.spec.drop_in and self.rng.random() < 0.2:
                self._leave_and_join(game)
            if self.made == bell_after and game.has_bell() and not game.decided():
                self._ring_bell(game)
            before = self._copy(game)
            self._check_seats(game)
            _require(game.waiting(), "Nobody can move, and yet the game is not over.")
            seat = self.rng.choice(game.waiting())
            move = self.rng.choice(self.rng.choice(self._candidates(game, seat)))
            _require(game == before, "Looking at the game, or thinking of a move, changed it.")
            self._apply_and_replay(game, before, seat, move)
            self.made += 1
        self._check_seats(game)
        self._check_ending(game)
        self._check_last_words(game)
        if stats := self.spec.part("stats"):
            counts: Counter[str] = Counter()
            stats.count(game, self.events, counts)
            msgspec.json.encode(list(stats.breakdowns(counts)))

    def _check_seats(self, game: Game) -> None:
        waiting = game.waiting()
        _require(set(waiting) <= set(self.seats), "The game waits for a seat that is not there.")
        _require(len(set(waiting)) == len(waiting), "A seat is listed twice as waiting.")
        for seat in self.seats:
            if seat in waiting:
                _require(game.moves(seat), f"Seat {seat} is waited for, but has no move.")
            else:
                _require(not game.moves(seat), f"Seat {seat} is not waited for, but has a move.")
        for viewer in [None, *self.seats]:
            msgspec.json.encode(game.view(viewer))
            self._check_screen(game, viewer)
        # The host may close the table at any moment, and then these are shown.
        game.result()
        _require(game.headline(self.names), "The result has no headline.")
        decision = frozenset(type(move) for seat in waiting for move in game.moves(seat))
        if decision not in self.drawn and (terminal := self.spec.part("terminal")):
            self.drawn.add(decision)
            for viewer in [None, *waiting[:1]]:
                board = terminal.board(game.view(viewer), viewer, self.names)
                Console(file=io.StringIO()).print(board)

    def _check_screen(self, game: Game, viewer: Seat | None) -> None:
        if not (present := getattr(self.screen, "present", None)):
            return
        moves = () if viewer is None else game.moves(viewer)
        if viewer is not None and moves and game.time_limit():
            # The page itself lets a timed moment go by.
            moves = [move for move in moves if move != game.default(viewer)]
        view, waiting = game.view(viewer), game.waiting()
        screen = present(Sight(view, viewer, self.names, self.today, moves, waiting, game.over()))
        _encode([screen.table, screen.dock, screen.prompt, screen.standings, screen.tips])
        _encode(list(screen.forms.values()))
        for index, form in screen.forms.items():
            if index < len(moves):
                asked = {name for step in form.steps for name in step.fields}
                unknown = asked - set(moves[index].__struct_fields__)
                _require(not unknown, f"The form {form.title!r} asks for no such field: {unknown}")

    def _record(self, ctx: Recorder, seat: Seat | None, *, staged: bool = True) -> None:
        """Log a step, and have the stage tell each version of it that someone would read."""
        self.events += ctx.events
        if not (self.stage and ctx.events):
            return
        seq = self.log[-1].seq + 1 if self.log else 1
        whole = _lines(ctx, seq, seat, self.names)
        self.log += whole
        if not (staged and (beats := getattr(self.stage, "beats", None))):
            return
        audiences = [event.audience() for event in ctx.events]
        readings = [[it is None or who in it for it in audiences] for who in [None, *self.seats]]
        for may_read in dict.fromkeys(map(tuple, readings)):
            lines = [
                line if may else Line(seq, line.at, seat, "secret", event.cover(self.names))
                for line, event, may in zip(whole, ctx.events, may_read, strict=True)
            ]
            if lines := [line for line in lines if line.text]:
                lines[-1] = msgspec.structs.replace(lines[-1], rolls=ctx.rolls)
                for beat in beats(lines, self.names):
                    _encode([beat.outcome, dict(beat.words), list(beat.detail), beat.action])
                    _require(
                        beat.mood in get_args(Mood), f"{beat.mood!r} is not in {get_args(Mood)}."
                    )
                    self.told = True

    def _check_last_words(self, game: Game) -> None:
        if standing := getattr(self.stage, "standing", None):
            _encode(standing(game.view(None), self.names))
        if farewell := getattr(self.stage, "farewell", None):
            _encode([farewell(game.view(seat), seat, self.names) for seat in self.seats])
        if awards := getattr(self.stage, "awards", None):
            _encode(list(awards(self.log, game.view(None), self.names)))

    def _candidates(self, game: Game, seat: Seat) -> tuple[list[Move], list[Move]]:
        """The moves that clients, and those that bots, might make. Each is tried on a copy."""
        spec, names, view, legal = self.spec, self.names, game.view(seat), game.moves(seat)
        offered = json.loads(msgspec.json.encode(offers(legal, view, names)))
        _require(all(offer["label"] for offer in offered), "An offer has no label.")
        closed = {json.dumps(offer["move"]) for offer in offered}
        _require(len(closed) == len(offered), "Two moves differ in no closed choice.")
        by_clients = [self._read(_filled_in(offer, self.rng), legal, view) for offer in offered]

        best = spec.bot(view, legal, self.rng)
        _require(not spec.reason or spec.reason(view, best, names), "A hint has no reason.")
        # The simulator plays moves as they are listed, with no words and no fields set.
        bare = self.rng.choice(legal)
        worded = [fill_blank_texts(spec, move, view, names, self.rng) for move in (best, bare)]
        worded.append(
            fill_blank_texts(
                spec, game.default(seat) or best, view, names, self.rng, required_only=True
            )
        )
        by_bots = [self._read(msgspec.to_builtins(move), legal, view) for move in worded]

        for move in dict.fromkeys([*by_clients, *by_bots, bare]):
            copy, ctx, self.tried = self._copy(game), self._context(), move
            copy.apply(seat, move, ctx)
            self._check_step(copy, ctx)
        return by_clients, by_bots[:1]

    def _read(self, sent: dict[str, Any], legal: Sequence[Move], view: msgspec.Struct) -> Move:
        self.tried = sent
        return read_move(json.loads(json.dumps(sent)), legal, view, self.names)

    def _apply_and_replay(self, game: Game, reloaded: Game, seat: Seat, move: Move) -> None:
        """Make the move, and again on the reloaded game with the same dice, as a replay would."""
        ctx, self.tried = self._context(), move
        game.apply(seat, move, ctx)
        self._check_step(game, ctx)
        script = Script([roll.face for roll in ctx.rolls], [pick.index for pick in ctx.picks])
        replay = Recorder(script, self.today)
        reloaded.apply(seat, move, replay)
        same = (reloaded, replay.events, replay.picks) == (game, ctx.events, ctx.picks)
        _require(same, "The same move with the same dice came out differently the second time.")
        self._record(ctx, seat)

    def _ring_bell(self, game: Game) -> None:
        ctx, self.tried = self._context(), "ringing the bell"
        before = {seat: game.moves(seat) for seat in game.waiting()}
        game.ring_bell(ctx)
        _require(ctx.events, "The bell does not say how the game will end.")
        _require(not ctx.rolls, "The bell rolls a die.")
        after = {seat: game.moves(seat) for seat in game.waiting()}
        _require(after == before, "The bell changes the present decision.")
        self._check_step(game, ctx)
        self._record(ctx, None, staged=False)

    def _leave_and_join(self, game: Game) -> None:
        """Someone leaves, and someone new joins, even if the table stood empty in between."""
        ctx, self.tried = self._context(), "leaving and joining"
        leaver = self.seats.pop(self.rng.randrange(len(self.seats)))
        game.leave(leaver, ctx)
        self._check_step(game, ctx)
        self._record(ctx, leaver)
        self._check_seats(game)
        _require(not game.over(), "A drop-in game ended because someone left.")
        self.seats.append(len(self.names))
        self.names.append(f"Player {len(self.names) + 1}")
        ctx = self._context()
        game.join(self.seats[-1], ctx)
        self._check_step(game, ctx)
        self._record(ctx, self.seats[-1])

    def _check_step(self, game: Game, ctx: Recorder) -> None:
        for event in ctx.events:
            _require(event.sentence(self.names), f"{event!r} has no sentence.")
            event.cover(self.names)
            msgspec.json.encode(event)
            missing = set(event.audience() or ()) - set(range(len(self.names)))
            _require(not missing, f"{event!r} is for a seat that is not there.")
            public = event.audience() is None
            _require(public or self.spec.hidden_hands, f"{event!r} is secret: set `hidden_hands`.")
        _require(self._copy(game) == game, "The saved state does not reload equal.")
        if self.invariant:
            holds = self.invariant(game, self.events + ctx.events)
            _require(holds is not False, "The game's invariant does not hold.")

    def _check_ending(self, game: Game) -> None:
        _require(not game.waiting(), "The game is over, and yet it waits for someone.")
        result = game.result()
        _require(result.outcome in self.spec.outcomes, f"`outcomes` lacks {result.outcome!r}.")
        named = {*result.winners, result.first}
        _require(named <= set(range(len(self.names))), f"{result!r} has a seat that is not there.")

    def _context(self) -> Recorder:
        return Recorder(_RandomSource(self.rng), self.today)

    def _copy(self, game: Game) -> Game:
        return self.spec.load(msgspec.json.encode(game), self.spec.schema)


def _lines(ctx: Recorder, seq: int, seat: Seat | None, names: Sequence[str]) -> list[Line]:
    """A step's events, as they are read back from a table's log."""
    lines: list[Line] = []
    for event, prose in zip(ctx.events, ctx.prose, strict=True):
        data = msgspec.json.decode(msgspec.json.encode(event))
        rolls = ctx.rolls if len(lines) == len(ctx.events) - 1 else []
        kind, text = data.pop("kind"), event.sentence(names)
        lines.append(Line(seq, float(seq), seat, kind, text, prose, data, rolls))
    return lines


def _filled_in(offer: dict[str, Any], rng: Random) -> dict[str, Any]:
    """An offer's move, completed as a client that knows no game would complete it."""
    sent: dict[str, Any] = dict(offer["move"])
    for field in offer["fields"]:
        if not field["required"] and rng.random() < 0.3:
            continue
        if field["kind"] == "text":
            sent[field["name"]] = "Zoë’s [b]{0} <i>100%"[: field["max_length"]]
        elif field["kind"] == "int":
            low, high = field["min"], field["max"]
            sent[field["name"]] = rng.choice([low, high, rng.randint(low, high)])
        else:
            sent[field["name"]] = rng.choice(field["choices"])
    return sent

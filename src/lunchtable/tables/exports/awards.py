"""A finished game's awards: a few of the best, and something true for each player."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from lunchtable.engine import Seat
from lunchtable.kit.english import counted
from lunchtable.kit.log import Line
from lunchtable.kit.memo import Memo
from lunchtable.kit.stage import Award
from lunchtable.tables.actions.talk.reactions import ReactionsBySeq, tally
from lunchtable.tables.exports.best_loved import Loved, best_loved
from lunchtable.tables.model.table import Table
from lunchtable.tables.runtime.repository import Repository
from lunchtable.tables.views import outbound, stage

FEWEST_AWARDS = 4
"""At a small table, a player can have more than one."""


class Honours(NamedTuple):
    awards: Sequence[Award] = ()
    loved: Sequence[Loved] = ()


class _FromLog(NamedTuple):
    own: list[Award]
    """The game's."""
    general: list[Award]
    movers: dict[int, Seat]
    """By `seq`."""


_FROM_LOG: Memo[_FromLog] = Memo(10_000, lambda found: 100 + len(found.movers))
_HONOURS: Memo[Honours] = Memo(64)


def honours(repository: Repository, table: Table) -> Honours:
    """The first call reads the whole log, so make it off the event loop."""
    record = table.record
    if record.status != "over" or not table.game:
        return Honours()
    # All that can change once a game is over is its names, its words and its reactions.
    key = (table.id, record.created_at, record.log_revision, record.decision_seq, *table.names)
    return _HONOURS.get((key, record.reactions), _work_out, repository, table, key)


def _work_out(repository: Repository, table: Table, key: tuple[object, ...]) -> Honours:
    own, general, movers = _FROM_LOG.get(key, _read_log, repository, table)
    reacted = _crowd_pleaser(tally(repository.reactions(table)), movers)
    seats = [seat for seat, place in enumerate(table.record.seats) if not place.gone]
    awards = choose([*own[:2], *reacted, *own[2:]], general, seats)
    return Honours(awards, best_loved(repository, table))


def choose(best: Sequence[Award], spare: Sequence[Award], seats: Collection[Seat]) -> list[Award]:
    """One for each seat, with no title twice if that can be helped; then more of the best."""
    ranked = [award for award in (*best, *spare) if award.seat in seats]
    chosen: dict[Seat, Award] = {}
    for among in best, spare:
        for may_repeat in False, True:
            for award in among:
                is_new = all(award.title != each.title for each in chosen.values())
                if award.seat in seats and (is_new or may_repeat):
                    chosen.setdefault(award.seat, award)
    awards = list(chosen.values())
    for award in best:
        is_new = all(award.title != each.title for each in awards)
        if len(awards) < FEWEST_AWARDS and is_new and award.seat in seats:
            awards.append(award)
    return sorted(awards, key=ranked.index)


def _read_log(repository: Repository, table: Table) -> _FromLog:
    entries = repository.log(table)
    movers = {e.seq: e.seat for e in entries if e.kind == "move" and e.seat is not None}
    lines = outbound.lines(table, None, entries)
    general = _for_any_game([line for line in lines if line.seq in movers], len(table.names))
    own = stage.ask(table.spec, "awards", lines, outbound.view(table, None), table.names)
    return _FromLog(list(own or ()), list(general), movers)


def _crowd_pleaser(reactions: ReactionsBySeq, movers: dict[int, Seat]) -> Iterator[Award]:
    drawn = Counter(movers[seq] for seq, each in reactions.items() if seq in movers for _ in each)
    return _leader(drawn, "Crowd-pleaser", "Drew {} reactions, more than anyone.")


def _for_any_game(lines: Iterable[Line], players: int) -> Iterator[Award]:
    words, top_faces, moves = Counter[Seat](), Counter[Seat](), set()
    for line in lines:
        if line.seat is None or line.by == "clock":
            continue
        moves.add((line.seat, line.seq))
        top_faces[line.seat] += sum(roll.face == roll.sides > 2 for roll in line.rolls)
        if line.by == "player" and not line.hidden:
            words[line.seat] += sum(len(text.split()) for text in line.prose.values())
    made = Counter(seat for seat, _ in moves)
    yield from _leader(words, "Wordsmith", "Wrote {} words, more than anyone.")
    yield from _leader(top_faces, "High roller", "A die showed its top face {} times.")
    yield from _leader(made, "Busiest", "Made {} moves, more than anyone.")
    for seat in range(players):
        if count := made[seat]:
            yield Award(seat, "Good sport", f"Made {counted(count, 'move')}.")
        else:
            yield Award(seat, "Good company", "Had a seat at the table.")


def _leader(counts: Counter[Seat], title: str, reason: str) -> Iterator[Award]:
    """Nobody has it in a tie, or for doing a thing just once."""
    (seat, most), (_, second), *_ = [*counts.most_common(2), (0, 0), (0, 0)]
    if most > max(second, 1):
        yield Award(seat, title, reason.format(f"{most:,}"))

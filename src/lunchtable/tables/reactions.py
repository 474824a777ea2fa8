"""Reactions to what people wrote: a stream beside the log, as the chat is."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lunchtable.engine import BadInput
from lunchtable.tables import outbound
from lunchtable.tables.entries import Entry, Reaction
from lunchtable.tables.repository import Repository
from lunchtable.tables.table import Table, holder_of

EMOJI = {"😂": "Funny", "❤️": "Love it", "👏": "Bravo", "😮": "Wow"}
MOST_LOVED = 3

Tally = dict[int, dict[str, str]]
"""By `seq`, each person's emoji. A second reaction replaces their first."""


class Loved(NamedTuple):
    name: str
    words: dict[str, str]
    emoji: dict[str, int]


def react(table: Table, token: str, entry: Entry, emoji: str) -> None:
    table.refuse_the_barred(token)
    # Keyboards differ on whether an emoji ends in a variation selector.
    known = [each for each in EMOJI if each.rstrip("\ufe0f") == emoji.rstrip("\ufe0f")]
    if not known:
        raise BadInput(f"React with one of these: {' '.join(EMOJI)}")
    if not any(line.prose and not line.hidden for line in outbound.lines(table, None, [entry])):
        raise BadInput("Nothing was written with that move.")
    table.record.reactions += 1
    reaction = Reaction(table.now, entry.seq, holder_of(token), known[0])
    table.append("reaction", table.record.reactions, reaction)


def tally(reactions: Iterable[Reaction], into: Tally | None = None) -> Tally:
    counted = dict(into or {})
    for each in reactions:
        counted[each.seq] = {**counted.get(each.seq, {}), each.who: each.emoji}
    return counted


def best_loved(repository: Repository, table: Table) -> list[Loved]:
    """The words that most people reacted to. This blocks."""
    counted = tally(repository.reactions(table))
    shown = [seq for seq in counted if seq not in table.record.hidden_moves]
    loved = []
    for seq in sorted(shown, key=lambda seq: (-len(counted[seq]), seq))[:MOST_LOVED]:
        lines = outbound.lines(table, None, repository.log(table, seq - 1, 1))
        words = {heading: text for line in lines for heading, text in line.prose.items()}
        seat = lines[0].seat
        name = "" if seat is None else table.names[seat]
        name = name if lines[0].by == "player" else f"{name} (a bot)"
        loved.append(Loved(name, words, Counter(counted[seq].values())))
    return loved

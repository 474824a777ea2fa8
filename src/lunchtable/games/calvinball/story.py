"""The keepsake: a game told match by match, in its players' words, with the sums set small."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from lunchtable.engine import Names
from lunchtable.kit.log import Line
from lunchtable.kit.story import Block, Diagram, Facts, Heading, Paragraph, Quote

from . import wording
from .rules import events
from .rules.field import diagram
from .rules.state import Position
from .rules.view import View


def tell(view: View, names: Names, log: Sequence[Line]) -> Iterator[Block]:
    plays = {
        line.seq: msgspec.convert(line.data, events.Played) for line in log if line.kind == "played"
    }
    yield _records(view.position, list(plays.values()), log, names)
    start = view.options.start or Position()
    match, titled = start.calvin + start.hobbes + 1, False
    for line in log:
        if line.kind in ("opened", "recited", "docked", "played") and not titled:
            yield Heading(f"Match {match}")
            titled = True
        yield from _writing(line, names)
        if line.kind != "recited" or not line.prose:
            yield Paragraph(line.text, aside=True)
        if line.kind == "played" and (played := plays[line.seq]).play.run.goal:
            yield Paragraph(f"{played.play.run.carrier} takes match {match}.")
            match, titled = match + 1, False
    if titled:
        yield Diagram(diagram(view.position.ball))


def _writing(line: Line, names: Names) -> Iterator[Quote]:
    for heading, text in line.prose.items():
        yield Quote(text, heading if line.seat is None else f"{heading} by {names[line.seat]}")


def _records(
    position: Position, plays: Sequence[events.Played], log: Sequence[Line], names: Names
) -> Facts:
    rows = [("Score", wording.score(position)), ("Plays", str(len(plays)))]
    if plays:
        longest = max(plays, key=lambda played: played.play.run.distance)
        run = longest.play.run
        told = f"{wording.qs(run.distance)} by {run.carrier}, as told by {names[longest.seat]}"
        rows.append(("Longest run", told))
    if authors := Counter(line.data["seat"] for line in log if line.kind == "recited"):
        tally = ", ".join(f"{names[seat]} {count}" for seat, count in authors.most_common())
        rows.append(("Poems and corollaries", tally))
    return Facts(rows)

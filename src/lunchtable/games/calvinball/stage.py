"""What the stage says of each post, of the score and of the end."""

from collections.abc import Iterator, Sequence

import msgspec

from lunchtable.engine import Names, Seat
from lunchtable.kit.log import Line
from lunchtable.kit.stage import Beat, Farewell

from .rules.events import Docked, Played
from .rules.view import View
from .wording import captions, log


def beats(lines: Sequence[Line], names: Names) -> Iterator[Beat]:
    """A penalty is a beat of its own, since it is done to somebody."""
    words = {h: text for line in lines if line.kind != "docked" for h, text in line.prose.items()}
    for line in lines:
        match line.kind:
            case "taken-up":
                yield Beat("The game is taken up where it stood.", detail=[line.text])
            case "opened":
                yield Beat(f"{names[line.data['seat']]} opens the game, and rolls.", words)
            case "docked":
                docked = msgspec.convert(line.data, Docked)
                concerns = () if docked.poster is None else (docked.poster,)
                yield Beat(
                    f"{log.verdict(docked, names)}.", line.prose, [line.text], concerns, "bad"
                )
            case "played":
                played = msgspec.convert(line.data, Played)
                run = played.play.run
                yield Beat(
                    log.gist(played, names),
                    words,
                    log.steps(played.play),
                    mood="good" if run.goal else "",
                    moment=f"{run.carrier} scores!" if run.goal else "",
                )


def standing(view: View, names: Names) -> str:
    if view.options.won(view.position):
        return f"Final score: {captions.score(view.position)}."
    goals = view.options.first_to
    return captions.lead(view.position) + (f" First to {goals} wins." if goals else "")


def farewell(view: View, seat: Seat, names: Names) -> Farewell:
    return Farewell("You were on neither side, so the story is your prize.", "good")

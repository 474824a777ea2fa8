"""What the log records. A post is a recital, then a dock, then a play; only the play is certain."""

from lunchtable.engine import Event, Names, Seat
from lunchtable.games.calvinball import wording
from lunchtable.games.calvinball.rules.dice import POEM
from lunchtable.games.calvinball.rules.field import line_name
from lunchtable.games.calvinball.rules.play import Play
from lunchtable.games.calvinball.rules.state import Position

# The headings of players' prose.
POEM_HEADING = "Poem"
COROLLARY_HEADING = "Corollary"
INVENTION_HEADING = "Invented action"
NARRATION_HEADING = "Narration"


class TakenUp(Event, frozen=True, tag="taken-up"):
    position: Position

    def sentence(self, names: Names) -> str:
        return f"The game is taken up where it stood. {_standing(self.position)}"


class Opened(Event, frozen=True, tag="opened"):
    seat: Seat
    position: Position

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} opens the game. {_standing(self.position)}"


class Recited(Event, frozen=True, tag="recited"):
    seat: Seat
    rule: int

    def sentence(self, names: Names) -> str:
        deed = "recites a poem" if self.rule == POEM else "gives a corollary"
        return f"{names[self.seat]} {deed}."


class Docked(Event, frozen=True, tag="docked"):
    seat: Seat
    qs: int
    ball: int

    def sentence(self, names: Names) -> str:
        return (
            f"{names[self.seat]} finds the last corollary weak and docks {wording.qs(self.qs)}: "
            f"the ball goes back to {line_name(self.ball)}."
        )


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    play: Play
    position: Position
    """After the play, with the rolls for the next poster."""

    def sentence(self, names: Names) -> str:
        said = f"{names[self.seat]} posts. {' '.join(wording.steps(self.play))}"
        return f"{said} {wording.score(self.position)}." if self.play.run.goal else said


def _standing(position: Position) -> str:
    said = wording.standing(position)
    return f"{said} Next: {wording.rolled(position.rolls)}." if position.rolls else said

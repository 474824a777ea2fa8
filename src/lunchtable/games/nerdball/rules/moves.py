"""What a player can do, and the words on each button."""

from typing import Annotated

from msgspec.structs import replace

from lunchtable.engine import Choice, Field, Move, Names, Text
from lunchtable.games.nerdball import wording
from lunchtable.games.nerdball.rules.dice import Which
from lunchtable.games.nerdball.rules.state import Naming, Remembering
from lunchtable.games.nerdball.rules.view import View

REROLLED = {"nerd": "the nerd die", "bully": "the bully die", "both": "both dice"}


def _name(label: str) -> Text:
    return Text(label=label, required=True, lines=1, max_length=60)


def _answer(label: str) -> Text:
    return Text(label=label, required=True, lines=2, max_length=200)


class Introduce(Move, frozen=True, tag="introduce"):
    nerd_name: Annotated[str, _name("Your nerd’s odd or pun-ready name")] = ""
    nerd_look: Annotated[str, _answer("What gives you away as a nerd on sight?")] = ""
    nerd_habit: Annotated[str, _answer("What nerdy thing do you keep doing?")] = ""
    nerd_club: Annotated[str, _answer("Which school club is your safe haven?")] = ""
    bully_name: Annotated[str, _name("Your bully’s cool or frightening name")] = ""
    bully_look: Annotated[str, _answer("What makes them scary to look at?")] = ""
    nickname: Annotated[str, _name("What do they call you?")] = ""
    bully_strength: Annotated[str, _answer("How did they get so athletic?")] = ""

    def label(self, view: View, names: Names) -> str:
        return "Hand in your sheet"


class Throw(Move, frozen=True, tag="throw"):
    """Roll a nerd die: against the smallest bully die, or to break a tie."""

    die: int

    def label(self, view: View, names: Names) -> str:
        if view.clash:
            return f"Roll a d{self.die} to beat the {view.clash.bully.face}"
        return f"Roll a d{self.die} against the d{view.box[0]}"


class Stand(Move, frozen=True, tag="stand"):
    def label(self, view: View, names: Names) -> str:
        return "Keep this roll"


class Reroll(Move, frozen=True, tag="reroll"):
    flashback: int
    dice: Which

    def label(self, view: View, names: Names) -> str:
        gist = wording.gist(view.target.flashbacks[self.flashback - 1], 30)
        return f"Reroll {REROLLED[self.dice]}: cross out flashback {self.flashback}, {gist}"


class Name(Move, frozen=True, tag="name"):
    """Name one of the nerds who were hit."""

    name: Annotated[str, _name("Who was hit?")] = ""
    dodge: Annotated[str, Text(label="How did you dodge?", lines=2, max_length=500)] = ""

    def label(self, view: View, names: Names) -> str:
        return "Bench them"

    def refine(self, field: Field, view: View, names: Names) -> Field | None:
        assert isinstance(view.phase, Naming)
        if field.name == "name":
            return replace(field, label=wording.casualty(view, names))
        return None if view.phase.named else replace(field, label=wording.dodge(view, names))


class Tell(Move, frozen=True, tag="tell"):
    text: Annotated[str, Text(label="Your flashback", required=True, max_length=1500)] = ""
    earlier: Annotated[int, Choice(label="Connect it to an earlier flashback", choices=(0,))] = 0
    casualty: Annotated[int, Choice(label="Connect it to the nerd just hit", choices=(0,))] = 0

    def label(self, view: View, names: Names) -> str:
        return "Write it down"

    def refine(self, field: Field, view: View, names: Names) -> Field | None:
        assert isinstance(view.phase, Remembering)
        if not isinstance(field, Choice):
            ideas = wording.flashback_ideas(view, names)
            return replace(field, label=wording.flashback(view, names), help=ideas)
        if field.name == "earlier":
            links = {f.number: f"{f.number}. {wording.gist(f)}" for f in view.target.flashbacks}
        else:
            links = {number: view.casualty_name(number) for number in view.phase.casualties}
        if not links:
            return None
        return replace(field, choices=(0, *links), labels=("No", *links.values()))


class Veil(Move, frozen=True, tag="veil"):
    """A flashback that counts, with no text."""

    def label(self, view: View, names: Names) -> str:
        return "Veil it: it counts, with no words"


class Epilogue(Move, frozen=True, tag="epilogue"):
    text: Annotated[str, Text(label="Your epilogue", required=True, max_length=1500)] = ""

    def label(self, view: View, names: Names) -> str:
        return "Sign the yearbook"

    def refine(self, field: Field, view: View, names: Names) -> Field:
        return replace(field, label=wording.epilogue(view, names))


class Skip(Move, frozen=True, tag="skip"):
    def label(self, view: View, names: Names) -> str:
        return "Skip the epilogue"

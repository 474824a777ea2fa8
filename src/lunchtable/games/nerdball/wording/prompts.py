"""The questions that a player is asked, in the names of the characters in play."""

from textwrap import shorten

from lunchtable.engine import Names
from lunchtable.games.nerdball.rules.state import Flashback, Naming, Remembering
from lunchtable.games.nerdball.rules.view import View


def gist(flashback: Flashback, width: int = 60) -> str:
    """Enough of a flashback to know it by."""
    short = shorten(flashback.words, width, placeholder="…")
    # One long word, or a script without spaces, would otherwise shorten to nothing.
    return short if short != "…" else f"{flashback.text[: width - 1]}…"


def casualty(view: View, names: Names) -> str:
    assert isinstance(view.phase, Naming)
    if view.phase.named:
        return f"{view.casualty_name(view.phase.named[-1])} is not the only one. Who else was hit?"
    nerd = view.cast(view.turn.target, names).nerd
    if view.target.out:
        return f"{nerd} is already on the bench. Which nerd was hit?"
    return f"Which nerd was hit instead of {nerd if view.turn.as_bully else 'you'}?"


def dodge(view: View, names: Names) -> str:
    cast = view.cast(view.turn.target, names)
    if view.target.out:
        return f"What did {cast.nerd} see from there?"
    if view.turn.as_bully:
        return f"How did {cast.nerd} get out of the way?"
    return f"How did you get out of the way of {cast.bully}’s throw?"


def flashback(view: View, names: Names) -> str:
    assert isinstance(view.phase, Remembering)
    cast = view.cast(view.turn.target, names)
    mood = "good" if view.phase.positive else "bad"
    if view.turn.as_bully:
        return f"As {cast.bully}, remember a {mood} moment with {cast.nerd}."
    return f"Remember a {mood} moment with {cast.bully}."


def flashback_ideas(view: View, names: Names) -> str:
    """Threads to pick up: the nickname, the nerd just hit, a flashback of the other kind."""
    assert isinstance(view.phase, Remembering)
    positive = view.phase.positive
    cast = view.cast(view.turn.target, names)
    whom = cast.nerd if view.turn.as_bully else "you"
    ideas = []
    if cast.nickname:
        ideas.append(
            f"Was there a day when nobody called {whom} “{cast.nickname}”?"
            if positive
            else f"Who heard {cast.bully} call {whom} “{cast.nickname}”?"
        )
    if view.phase.casualties:
        hit = " and ".join(map(view.casualty_name, view.phase.casualties))
        ideas.append(f"Can you bring {hit} into it?")
    if opposite := [f for f in view.target.flashbacks if f.positive != positive and f.text]:
        ideas.append(f"Does it cast new light on “{gist(opposite[-1])}”?")
    return " ".join([*ideas, "A few words are enough."])


def epilogue(view: View, names: Names) -> str:
    assert view.seat is not None
    cast = view.cast(view.seat, names)
    return f"What became of {cast.nerd} and {cast.bully}?"

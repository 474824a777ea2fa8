"""A game of Nerdball as a yearbook: a page for each player, then the game itself."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from lunchtable.engine import Names, Seat
from lunchtable.kit.log import Line
from lunchtable.kit.story import Block, Facts, Heading, Paragraph, Quote

from .rules.state import SHEET_HEADINGS, Flashback
from .rules.view import View
from .wording.captions import cast_of, casualty_name, words_of


def tell(view: View, names: Names, log: Sequence[Line]) -> Iterator[Block]:
    yield Heading("The eighth-grade yearbook")
    yield Paragraph(
        f"Dice left: {len(view.bowl)} in the nerds’ bowl, {len(view.box)} in the bullies’ box.",
        aside=True,
    )
    for seat in range(len(view.players)):
        yield from _page(view, seat, names)
    if view.casualties:
        yield Heading("The bench: they took one for the team")
        dodges = {
            line.data["casualty"]: line.prose.get("How") for line in log if line.kind == "named"
        }
        yield Facts(
            [
                (casualty_name(view, hit.number), dodges.get(hit.number) or "Went down bravely.")
                for hit in view.casualties
            ]
        )


def _page(view: View, seat: Seat, names: Names) -> Iterator[Block]:
    player, cast = view.players[seat], cast_of(view, seat, names)
    yield Heading(f"{cast.nerd} and {cast.bully}")
    fate = "Knocked out, and played on as a bully." if player.out else "Never knocked out."
    yield Paragraph(f"Played by {names[seat]}. {fate}", aside=True)
    if answers := [(SHEET_HEADINGS[k], text) for k, text in asdict(player.sheet).items() if text]:
        yield Facts(answers)
    for flashback in player.flashbacks:
        caption = _caption(view, seat, flashback, names)
        yield Quote(words_of(flashback), caption, flashback.crossed_out)
    if player.epilogue:
        yield Quote(player.epilogue, "Where are they now?")


def _caption(view: View, seat: Seat, flashback: Flashback, names: Names) -> str:
    notes = [f"Flashback {flashback.number}, a {'good' if flashback.positive else 'bad'} one"]
    if flashback.teller != seat:
        notes.append(f"told by {names[flashback.teller]} as the bully")
    if flashback.earlier:
        notes.append(f"connected to flashback {flashback.earlier}")
    if flashback.casualty:
        notes.append(f"featuring {casualty_name(view, flashback.casualty)}")
    if flashback.crossed_out:
        notes.append("crossed out for a reroll")
    return ", ".join(notes)

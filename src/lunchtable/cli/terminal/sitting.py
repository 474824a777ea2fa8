"""One sitting at a table: show what has happened, ask whoever is next, save, and go round."""

import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

from rich.markdown import Markdown

from lunchtable.cli.terminal.forms import Back, Draft, Form
from lunchtable.cli.terminal.saves import TOKEN, database
from lunchtable.cli.terminal.screen import Screen
from lunchtable.engine import BadInput, Offer, Seat
from lunchtable.tables import bots, outbound, play
from lunchtable.tables.repository import Action, Repository
from lunchtable.tables.table import Table

BOT_SECONDS = 0.3
RECAP = 8
"""How many entries of the log are shown on sitting down."""


class Closed(Exception):
    """The players have ended the game where it stands."""


class Sitting:
    def __init__(self, repository: Repository, table: Table) -> None:
        self.repository, self.table, self.screen = repository, table, Screen()
        self.people = [seat for seat, place in enumerate(table.record.places) if place.by_person]
        self.covered = table.spec.hidden_hands and len(self.people) > 1
        self.viewer = self.people[0] if len(self.people) == 1 else None
        """Whose secrets the screen may show."""
        self.seen = dict.fromkeys([None, *self.people], max(table.record.seq - RECAP, 0))
        """The last entry of the log that each viewer has been shown."""

    def run(self) -> None:
        try:
            self.screen.heading(self.table.spec.title)
            while self.table.record.status == "playing":
                if bots.ready_bots(self.table):
                    self._let_bots_play()
                else:
                    self._take_turn(self.table.seat_of(TOKEN))
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
            self.screen.say("The game is saved. To go on, add --resume, or run:")
            self._show_command()
        else:
            self._show_ending()

    def _change(self, action: Action) -> None:
        self.table = self.repository.change(self.table.id, action)

    def _let_bots_play(self) -> None:
        if not self.covered:
            self._show_news()
            if self.screen.live and self.people:
                time.sleep(BOT_SECONDS)
        self._change(bots.play_bots)

    def _take_turn(self, seat: Seat) -> None:
        if self.covered and seat != self.viewer:
            self._cover(seat)
        self._show_news()
        state = outbound.state(self.table, seat)
        if not state.typing:
            self.screen.heading(f"{self.table.names[seat]} to play")
            self._show_board(seat)
        draft = Draft(database().with_name(f"draft-{self.table.id}.json"), f"{state.seq} {seat}")
        try:
            move = self._type_die(state.offers[0], draft) if state.typing else None
            move = move or self._decide(seat, state.offers, draft)
            sent = play.Submission(state.seq, move, seat=seat)
            self._change(partial(play.submit, token=TOKEN, sent=sent))
        except Closed:
            self._change(partial(play.close, token=TOKEN))
        except BadInput as error:  # The same game may be open in another terminal.
            self.screen.say(str(error), "red")
            self.table = self.repository.open(self.table.id)
            return
        draft.discard()
        self.screen.say()

    def _cover(self, seat: Seat) -> None:
        """Show only what everyone may know, until the next player is alone with the screen."""
        if self.viewer is not None:
            self.screen.wipe()
        self.viewer = None
        self._show_news()
        name = self.table.names[seat]
        self.screen.heading(f"Pass the keyboard to {name}")
        self.screen.say(f"Everyone else, look away. {name}, press Enter.")
        if self.screen.ask("").casefold() in ("q", "quit"):
            raise EOFError
        self.screen.wipe()
        self.viewer = seat

    def _decide(self, seat: Seat, offers: list[Offer], draft: Draft) -> dict[str, Any]:
        while True:
            offer = self._choose(seat, offers)
            suggest = partial(bots.suggest, self.table, seat)
            try:
                return Form(self.screen, draft, self.table.spec.narrator and suggest).fill(offer)
            except Back:
                continue

    def _choose(self, seat: Seat, offers: list[Offer]) -> Offer:
        asides: dict[str, Callable[[], object]] = {
            "hint": partial(self._hint, seat, offers),
            "board": partial(self._show_board, seat),
            "rules": self._show_rules,
            "end": self._offer_to_end,
            "quit": _leave,
        }
        numbered = {str(number): offer for number, offer in enumerate(offers, start=1)}
        if len(offers) == 1:
            numbered[""] = offers[0]
        how = "Enter plays it" if len(offers) == 1 else f"Type 1 to {len(offers)}"
        keys = f"{how} · h hint · b board · r rules · e end the game · q save and quit"
        while True:
            self.screen.menu([offer.label for offer in offers])
            self.screen.say(keys, "dim")
            answer = self.screen.ask().casefold()
            if answer in numbered:
                return numbered[answer]
            if wanted := [name for name in asides if answer in (name, name[0])]:
                asides[wanted[0]]()
            else:
                self.screen.say("That is not on the menu.", "red")

    def _type_die(self, offer: Offer, draft: Draft) -> dict[str, Any]:
        """A typed die cannot be taken back, so it is confirmed first."""
        while True:
            self.screen.say(offer.label, "bold yellow")
            try:
                move = Form(self.screen, draft, None).fill(offer)
            except Back:
                self.screen.say("The move is made, and waits for its dice. Ctrl-C leaves.", "red")
                continue
            face = ("Heads", "Tails")[move["face"] - 1] if move["sides"] == 2 else move["face"]
            if self.screen.ask(f"{face}, is that right? [Y/n] ").casefold() in ("", "y", "yes"):
                return move

    def _hint(self, seat: Seat, offers: list[Offer]) -> None:
        hint = bots.hint(self.table, seat)
        for number, offer in enumerate(offers, start=1):
            if offer.move.items() <= hint.move.items():
                self.screen.say(f"Hint: {number}, {hint.label}. {hint.reason}", "green")

    def _offer_to_end(self) -> None:
        if self.screen.ask("End this game for good? [y/N] ").casefold() in ("y", "yes"):
            raise Closed

    def _show_news(self) -> None:
        entries = self.repository.log(self.table, self.seen[self.viewer])
        entries = [entry for entry in entries if entry.kind != "notice"]
        self.screen.log(outbound.lines(self.table, self.viewer, entries))
        self.seen[self.viewer] = self.table.record.seq

    def _show_board(self, seat: Seat | None) -> None:
        view = outbound.state(self.table, seat).view
        self.screen.board(self.table.spec, view, seat, self.table.names)

    def _show_rules(self) -> None:
        page = files(self.table.spec.package) / "rules.md"
        rules = page.read_text(encoding="utf-8") if page.is_file() else self.table.spec.blurb
        self.screen.console.print(Markdown(rules))

    def _show_ending(self) -> None:
        self._show_news()
        self.screen.heading("The end")
        self._show_board(self.viewer)
        if ending := outbound.ending(self.table):
            self.screen.say(ending.headline, "bold green")
        if self.people:
            self.screen.say("For the story of this game, run:", "dim")
            self._show_command(" --export markdown")

    def _show_command(self, flags: str = "") -> None:
        command = f"  lunchtable play {self.table.spec.name} --table {self.table.id}{flags}"
        self.screen.console.print(command, style="bold", soft_wrap=True)


def _leave() -> None:
    raise EOFError

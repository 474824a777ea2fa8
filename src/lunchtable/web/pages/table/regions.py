"""The parts of a table's page that change, for the first load and for the socket alike.

Each region has a stamp: a small value that changes whenever its HTML might. A region is rendered
only when its stamp has changed, and once for all who have the same stamp.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import to_builtins

from lunchtable.engine import Move, Seat, Text
from lunchtable.kit.log import Line
from lunchtable.tables import outbound
from lunchtable.tables.deadlines import deadline
from lunchtable.tables.entries import Chat, Entry
from lunchtable.tables.play import legal_moves
from lunchtable.tables.table import Table
from lunchtable.web.pages.rendering import template
from lunchtable.web.pages.table.offer_forms import FormContext, Offers
from lunchtable.web.pages.table.rules_form import Outlooks, house_rules, rules_form
from lunchtable.web.pages.table.viewer import Viewer, to_move

LOOK_BACK = 12
"""How many entries are searched for the latest move, since notices may have followed it."""


def latest_move(entries: Sequence[Entry]) -> Entry | None:
    for entry in reversed(entries[-LOOK_BACK:]):
        if entry.kind in ("move", "start"):
            return entry
    return None


class Regions:
    def __init__(
        self, root: str, table: Table, viewer: Viewer, latest: Entry | None, invitation: str
    ) -> None:
        self.table = table
        self.viewer = viewer
        self.here = f"{root}/t/{table.id}"
        self.waiting = tuple(table.waiting())
        self.mine = to_move(table, viewer.held)
        self._root = root
        self._latest = latest
        self._invitation = invitation

        self.shared: dict[Hashable, Any] = {}
        """A cache for all who watch this version of the table."""
        self.outlooks: Outlooks = {}
        """For the lobby."""
        self.seen = ""
        """A query string for forms that may be posted without JavaScript."""
        self.typed: Mapping[str, str] = {}
        self.text_fields: set[str] = set()
        """Filled in by `board`, so that the page knows which typed words found a place."""

    def stamps(self) -> dict[str, Hashable]:
        record, viewer = self.table.record, self.viewer
        moment = (record.seq, self._latest.seq if self._latest else 0)
        places = [(p.name, p.bot, p.token_hash, p.gone) for p in record.places]
        own = [(*record.places[s].preferences, record.places[s].webhook) for s in viewer.held]
        company = hash((record.status, record.host, record.clock_paused, record.settings, *places))
        timing = (self.waiting, deadline(self.table), record.typing is None, record.rematch)
        return {
            "status": (viewer, company, timing),
            "result": (viewer, record.status, record.rematch),
            "scene": moment,
            "board": (viewer, moment, self._invitation),
            "people": (viewer, company, self._invitation, *own),
        }

    def render(self, region: str) -> str:
        html: str = getattr(self, region)()
        return html

    def status(self) -> str:
        table = self.table
        return self._site(
            "status",
            waiting=self.waiting,
            mine=self.mine,
            deadline=deadline(table),
            ending=outbound.ending(table),
        )

    def people(self) -> str:
        rules = house_rules(self.table.spec, self.table.options, {})
        return self._site("people", invitation=self._invitation, rules=rules, typed=self.typed)

    def scene(self) -> str:
        scene = template(self._root, self.table.spec, "scene.html")
        return scene.render(self._seen_by(None)) if scene and self.table.game else ""

    def board(self) -> str:
        table, record, seat = self.table, self.table.record, self.viewer.seat
        if record.status == "lobby":
            form = rules_form(table.spec, table.options, record.settings, self.outlooks, self.typed)
            return self._site("lobby", invitation=self._invitation, form=form, typed=self.typed)
        if not table.game:
            return ""

        context = self._seen_by(seat)
        moves = legal_moves(table, seat) if seat is not None and seat in self.mine else ()
        form_context = FormContext(
            f"{self.here}/move{self.seen}",
            seat,
            context["view"],
            context["names"],
            table.spec.narrator is not None,
            partial(preview, self._root, table, seat, view=context["view"]),
            self.typed,
        )
        offers = context["offers"] = Offers(() if record.typing else moves, form_context)
        if board := template(self._root, table.spec, "board.html"):
            html = board.render(context)
        else:
            html = self._site("plain-board", view=to_builtins(context["view"]))
        if offers.left:
            forms = "".join([form.__html__() for form in offers.left])
            html += f'<div id="tray" class="tray">{forms}</div>'
        if self.typed:
            fields = [field for form in offers.all for field in form.fields.values()]
            self.text_fields = {field.name for field in fields if isinstance(field, Text)}

        if record.typing:
            html = (
                self._site("real-dice", form=Offers(moves, form_context).one(), typed=self.typed)
                + html
            )
        if self.viewer.covered:
            optional = table.game.time_limit() is not None and not record.typing
            html = self._site("cover", mine=self.mine, optional=optional) + html
        return html

    def result(self) -> str:
        ending = outbound.ending(self.table)
        return self._site("result", ending=ending) if ending else ""

    def log(self, entries: Sequence[Entry]) -> str:
        """Newest first, with one item a move."""
        moves = [self._lines(self.viewer.reader, entry) for entry in entries]
        return self._site("log", moves=[lines for lines in reversed(moves) if lines])

    def chat(self, messages: Sequence[Chat]) -> str:
        return self._site("chat", messages=outbound.chat(self.table, reversed(messages)))

    def _seen_by(self, seat: Seat | None) -> dict[str, Any]:
        table, record = self.table, self.table.record
        assert table.game
        if (common := self.shared.get("context")) is None:
            common = self.shared["context"] = {
                "names": table.names,
                "bots": [number for number, place in enumerate(record.places) if place.bot],
                "waiting": self.waiting,
                "over": record.status == "over",
                "today": table.today,
                "table": table.id,
                "seq": record.seq,
            }
        latest = self._lines(seat, self._latest) if self._latest else []
        return {**common, "view": table.game.view(seat), "seat": seat, "latest": latest}

    def _lines(self, seat: Seat | None, entry: Entry) -> list[Line]:
        key = ("lines", entry.seq, None if outbound.same_for_all(self.table, entry) else seat)
        lines: list[Line] | None = self.shared.get(key)
        if lines is None:
            lines = self.shared[key] = outbound.lines(self.table, seat, [entry])
        return lines

    def _site(self, name: str, **context: object) -> str:
        shown = template(self._root, self.table.spec, f"site/{name}.html")
        assert shown
        table, viewer = self.table, self.viewer
        return shown.render(context, table=table, viewer=viewer, here=self.here, seen=self.seen)


def preview(root: str, table: Table, seat: Seat | None, move: Move, view: object) -> str:
    shown = template(root, table.spec, "preview.html")
    if not shown:
        return ""
    return shown.render(move=move, view=view, seat=seat, names=table.names, today=table.today)

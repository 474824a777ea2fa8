"""The parts of a table's page that change, for the first load and for the socket alike.

A region is a function and the plain values that it is drawn from, all of which `outbound` made. It
can read nothing else, so it needs drawing again exactly when those values differ.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from lunchtable.engine import Seat
from lunchtable.kit.memo import Memo
from lunchtable.tables import outbound
from lunchtable.tables.entries import Chat, Entry
from lunchtable.tables.outbound import State
from lunchtable.tables.table import Table
from lunchtable.web.pages.rendering import has_file
from lunchtable.web.pages.table.board import draw_board
from lunchtable.web.pages.table.frame import Frame
from lunchtable.web.pages.table.rules_form import Outlooks, house_rules, rules_form
from lunchtable.web.pages.table.viewer import Viewer

LOOK_BACK = 12
"""How many entries are searched for the latest move, since notices may have followed it."""


class Region(NamedTuple):
    draw: Callable[..., str]
    values: dict[str, Any]

    def html(self, frame: Frame) -> str:
        return self.draw(frame, **self.values)


def latest_move(entries: Sequence[Entry]) -> Entry | None:
    return next((e for e in reversed(entries[-LOOK_BACK:]) if e.kind in ("move", "start")), None)


def regions(
    table: Table, state: State, viewer: Viewer, latest: Entry | None, outlooks: Outlooks
) -> dict[str, Region]:
    """All but the scene. `state` is the common one."""
    mine = tuple(table.to_move(viewer.held))
    company = {"viewer": viewer, "status": state.status, "host": state.host, "seats": state.seats}
    rules = {"options": state.options, "settings": state.settings}
    turn = {
        "waiting": state.waiting,
        "mine": mine,
        "deadline": state.deadline,
        "clock_paused": state.clock_paused,
        "typing": state.typing is not None,
    }
    people = {"clock_paused": state.clock_paused, "private": outbound.private(table, viewer.seat)}
    if state.status == "lobby":
        lobby = {"own_uploads": outbound.own_uploads(table), "outlooks": outlooks}
        board = Region(_lobby, company | rules | lobby)
    elif table.game:
        board = Region(
            draw_board,
            {
                "board": _seen_from(table, state, viewer.seat, latest),
                "moves": outbound.moves(table, viewer.seat),
                "typing": state.typing,
                "viewer": viewer,
                "mine": mine,
                "timed": table.game.time_limit() is not None and not state.typing,
            },
        )
    else:
        board = _NOTHING
    ending = {"viewer": viewer, "ending": state.result, "rematch": state.rematch}
    return {
        "status": Region(_status, company | turn),
        "result": Region(_result, ending) if state.result else _NOTHING,
        "board": board,
        "people": Region(_people, company | rules | people),
    }


def scene(table: Table, state: State, latest: Entry | None) -> Region:
    """The part that is the same for everyone."""
    if not (table.game and has_file(table.spec, "templates/scene.html")):
        return _NOTHING
    return Region(_scene, _seen_from(table, state, None, latest))


def log(frame: Frame, table: Table, viewer: Viewer, entries: Sequence[Entry]) -> str:
    """Newest first, with one item a move."""
    moves = [outbound.lines(table, viewer.reader, [entry]) for entry in reversed(entries)]
    return frame.site("log", moves=[lines for lines in moves if lines])


def chat(frame: Frame, table: Table, messages: Sequence[Chat]) -> str:
    return frame.site("chat", messages=outbound.chat(table, reversed(messages)))


def _seen_from(
    table: Table, state: State, seat: Seat | None, latest: Entry | None
) -> dict[str, Any]:
    return {
        "seq": state.seq,
        "table": state.table,
        "view": outbound.view(table, seat),
        "seat": seat,
        "names": table.names,
        "bots": [number for number, each in enumerate(state.seats) if each.bot],
        "waiting": state.waiting,
        "over": state.status == "over",
        "today": table.today,
        "now": table.local_time.replace(second=0, microsecond=0),
        "latest": outbound.lines(table, seat, [latest] if latest else []),
    }


def _status(frame: Frame, **values: Any) -> str:
    key = (frame.here, frame.seen, *values.values())
    return _TURN_BARS.get(key, partial(frame.site, "status", **values))


def _result(frame: Frame, **values: Any) -> str:
    return frame.site("result", **values)


def _scene(frame: Frame, **values: Any) -> str:
    return frame.own("scene", **values) or ""


def _people(frame: Frame, options: dict[str, Any], **values: Any) -> str:
    return frame.site("people", rules=house_rules(frame.spec, options, {}), **values)


def _lobby(
    frame: Frame, options: dict[str, Any], own_uploads: list[str], outlooks: Outlooks, **values: Any
) -> str:
    form = rules_form(frame.spec, options, own_uploads, values["settings"], outlooks, frame.typed)
    return frame.site("lobby", form=form, **values)


_NOTHING = Region(lambda frame: "", {})
_TURN_BARS: Memo[str] = Memo(2048)
"""The same few come round again with each round of turns."""

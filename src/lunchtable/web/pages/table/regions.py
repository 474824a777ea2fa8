"""The parts of a table's page that change, for the first load and for the socket alike.

A region is a function and the plain values that it is drawn from, all of which `outbound` made. It
can read nothing else, so it needs drawing again exactly when those values differ.
"""

from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import escape
from msgspec import Struct

from lunchtable.engine import Seat
from lunchtable.engine.registry import installed_games
from lunchtable.kit.memo import Memo
from lunchtable.tables import outbound, stage
from lunchtable.tables.entries import Chat, Entry
from lunchtable.tables.shown import State
from lunchtable.tables.snapshot import Settings
from lunchtable.tables.table import Table
from lunchtable.web.pages.rendering import has_file
from lunchtable.web.pages.table.advice import Advice
from lunchtable.web.pages.table.backlog import Backlog
from lunchtable.web.pages.table.board import draw_board
from lunchtable.web.pages.table.frame import Frame
from lunchtable.web.pages.table.rules_form import house_rules, table_settings
from lunchtable.web.pages.table.stage import arrange, draw_stage
from lunchtable.web.pages.table.viewer import Viewer

Scene = dict[str, Any]


class Region(Struct, frozen=True):
    draw: Callable[..., str | list[str]]
    values: dict[str, Any]

    def pieces(self, frame: Frame) -> list[str]:
        drawn = self.draw(frame, **self.values)
        return [drawn] if isinstance(drawn, str) else drawn


class Common(Struct, frozen=True):
    """What is the same for all who watch one version of a table."""

    state: State
    scene: Scene
    regions: dict[str, Region]


def regions(
    table: Table, shared: Common, viewer: Viewer, backlog: Backlog, advice: Advice
) -> dict[str, Region]:
    state, private = shared.state, outbound.private(table, viewer.seat)
    mine = tuple(table.to_move(viewer.held))
    timed = bool(table.game and table.game.time_limit() is not None and not state.typing)
    company = {"viewer": viewer, "status": state.status, "host": state.host, "seats": state.seats}
    door = {"guests": state.guests, "motions": state.motions, "locked": state.locked}
    rules = {"options": state.options, "settings": state.settings}
    turn = {
        "waiting": state.waiting,
        "mine": mine,
        "deadline": state.deadline,
        "clock_paused": state.clock_paused,
        "paused": state.paused,
        "typing": state.typing is not None,
        "timed": timed,
        "asked": bool(state.motions) or any(guest.wants is not None for guest in state.guests),
    }
    own = {
        "clock_paused": state.clock_paused,
        "wishes": private.preferences,
    }
    if state.status == "lobby":
        lobby = {
            "uploads": outbound.uploads(table),
            "advice": advice,
            "commitment": state.commitment,
        }
        board = Region(_lobby, company | rules | lobby)
    else:
        board = _board(table, shared, viewer, mine, timed, backlog.latest)
    return {
        **shared.regions,
        "status": Region(_status, company | turn),
        "door": Region(_door, company | door),
        "mishap": _mishap(table, viewer),
        "result": _result(table, state, viewer, backlog),
        "stage": _stage(viewer, mine, backlog, private.wrote),
        "board": board,
        "people": Region(_people, company | rules | own | door),
    }


def common(table: Table, latest: Entry | None) -> Common:
    state, now = outbound.common_state(table), table.local_time
    scene = {
        "seq": state.seq,
        "table": state.table,
        "view": outbound.view(table, None),
        "seat": None,
        "names": table.names,
        "bots": [number for number, each in enumerate(state.seats) if each.bot],
        "waiting": state.waiting,
        "over": state.status == "over",
        "today": now.date(),
        "now": now,
        "latest": outbound.lines(table, None, [latest] if latest else []),
    }
    drawn = table.game and has_file(table.spec, "templates/scene.html")
    standing = Region(_text, {"text": "" if state.result else stage.standing(table, scene["view"])})
    return Common(
        state, scene, {"standing": standing, "scene": Region(_scene, scene) if drawn else _NOTHING}
    )


def facts(table: Table, viewer: Viewer, now: float) -> dict[str, Any]:
    """What the page's script is told beside the HTML."""
    record = table.record
    return {
        "seq": record.seq,
        "decision": record.decision_seq,
        "chats": record.chats,
        "edition": outbound.edition(table),
        "status": record.status,
        "now": now,
        "seat": viewer.seat,
        "sharer": viewer.sharer,
        "uncovered": viewer.uncovered,
        "host": record.host in viewer.held,
        "seated": bool(viewer.held),
        "named": viewer.guest is not None,
    }


def log(frame: Frame, table: Table, viewer: Viewer, entries: Sequence[Entry]) -> str:
    """Newest first, with one item a move."""
    moves = [outbound.lines(table, viewer.reader, [entry]) for entry in reversed(entries)]
    worded = [(lines, any(line.prose for line in lines)) for lines in moves if lines]
    return frame.site("log", moves=worded)


def chat(frame: Frame, table: Table, messages: Sequence[Chat]) -> str:
    return frame.site("chat", messages=outbound.chat(table, reversed(messages)))


def _board(
    table: Table,
    shared: Common,
    viewer: Viewer,
    mine: Sequence[Seat],
    timed: bool,
    latest: Entry | None,
) -> Region:
    if not table.game:
        return _NOTHING
    values = {
        "board": _seen_from(table, shared.scene, viewer.seat, latest),
        "moves": outbound.moves(table, viewer.seat),
        "default": outbound.default_move(table, viewer.seat) if timed else None,
        "typing": shared.state.typing,
        "pending": outbound.pending_move(table),
        "cover": {"held": viewer.held, "mine": mine, "optional": timed} if viewer.covered else None,
    }
    return Region(draw_board, values)


def _result(table: Table, state: State, viewer: Viewer, backlog: Backlog) -> Region:
    if not state.result:
        return _NOTHING
    values = {
        "viewer": viewer,
        "seats": state.seats,
        "ending": state.result,
        "farewells": [stage.farewell(table, seat) for seat in viewer.held],
        "loved": backlog.loved,
        "rematch": state.rematch,
        "proposal": state.proposal,
    }
    return Region(_ending, values)


def _mishap(table: Table, viewer: Viewer) -> Region:
    problem = outbound.private(table, min(viewer.held, default=None)).webhook_problem
    return Region(_lost_alert, {"problem": problem}) if problem else _NOTHING


def _stage(viewer: Viewer, mine: Sequence[Seat], backlog: Backlog, wrote: int) -> Region:
    """On a shared device, it is for whoever has the device or is about to."""
    seats = viewer.held if viewer.seat is None else (viewer.seat,)
    seats = tuple(mine[:1]) if viewer.covered and mine else seats
    told = stage.since(backlog.told, seats)
    beats = arrange(told, seats, backlog.reactions, viewer.holder, wrote)
    earlier = len(told) - len(beats) if seats else 0
    return Region(draw_stage, {"beats": beats, "earlier": earlier})


def _seen_from(table: Table, scene: Scene, seat: Seat | None, latest: Entry | None) -> Scene:
    """What every template of the game's is given, with the spectator's part replaced."""
    if seat is None:
        return scene
    own = {"seat": seat, "view": outbound.view(table, seat)}
    if latest and not outbound.same_for_all(table, latest):
        own["latest"] = outbound.lines(table, seat, [latest])
    return scene | own


def _status(frame: Frame, **values: Any) -> str:
    key = (frame.root, frame.table, frame.seen, *values.values())
    return _TURN_BARS.get(key, lambda: frame.site("status", **values))


def _text(frame: Frame, text: str) -> str:
    return str(escape(text))


def _door(frame: Frame, **values: Any) -> str:
    return frame.site("door", **values).strip()


def _lost_alert(frame: Frame, problem: str) -> str:
    return frame.site("lost-alert", problem=problem)


def _ending(frame: Frame, **values: Any) -> str:
    return frame.site("result", games=installed_games(), **values)


def _scene(frame: Frame, **values: Any) -> list[str]:
    return frame.own("scene", **values) or []


def _people(frame: Frame, options: dict[str, Any], **values: Any) -> str:
    return frame.site("people", rules=house_rules(frame.spec, options, {}), **values)


def _lobby(frame: Frame, options: dict[str, Any], settings: Settings, **values: Any) -> str:
    rules = house_rules(frame.spec, options, frame.typed)
    standard = {rule.name: rule.default for rule in frame.spec.house_rules}
    advised = values["advice"].recommended
    presets = (
        {"recommended": standard | dict(advised.options), "written": standard} if advised else {}
    )
    preset = next((name for name, each in presets.items() if each == options), "")
    return frame.site(
        "lobby",
        rules=rules,
        preset=preset,
        settings=table_settings(settings, frame.typed),
        **values,
    )


_NOTHING = Region(lambda frame: "", {})
_TURN_BARS: Memo[str] = Memo(1024)
"""The same few come round again with each round of turns."""

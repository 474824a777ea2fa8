"""What a player waits for at a table, on a slow phone."""

from collections.abc import Iterator
from functools import partial
from random import Random

from playwright.sync_api import Browser, Locator

from benchmarks.phone import BUSY, Phone, fresh_server, launch_chromium
from benchmarks.waits import inputs
from benchmarks.waits.inputs import Size, Timing
from tests.support.seeded import arranged
from tests.support.server import Player

_SCRIPTS_RUN = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


def lobby(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium, Phone(chromium) as phone:
        [host, *_] = server.table("nerdball", people=size.players, start=False)
        phone.slow_line()
        yield "a first visit to a lobby, by a seat link", phone.visit(host.link)
        phone.slow_processor()
        chosen = "#choices [value=written][aria-pressed=true]"
        shown, _ = phone.time_tap("#choices [value=written]", f"{BUSY}, {chosen}", chosen)
        yield "a tap on a choice in the lobby", shown
        begun = "#table[data-mode=screen]"
        shown, done = phone.time_tap("#start", f"{BUSY}, {begun}", begun)
        yield from [("a tap on Start", shown), ("a game to start", done)]


def play(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium:
        for game in inputs.GAMES:
            mine, theirs = arranged(
                server, partial(inputs.under_way, game=game, size=size, rng=rng), 2
            )
            with _Mover(chromium) as phone:
                phone.slow_line()
                yield "a first visit, by a seat link", phone.visit(mine.link)
                phone.page.wait_for_load_state("networkidle")
                yield "a first visit's last script, for forms", phone.page.evaluate(_SCRIPTS_RUN)
                yield "a second visit", phone.visit(phone.page.url)
                phone.slow_processor()
                yield from _sheets(phone)
                yield from _talk(phone)
                yield from _share(phone)
                yield from _move(phone, chromium, theirs)


def touches(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium:
        for game in inputs.GAMES:
            [mine] = arranged(server, partial(inputs.under_way, game=game, size=size, rng=rng), 1)
            with Phone(chromium) as phone:
                phone.open(mine.link)
                phone.slow_processor()
                for zone in phone.page.locator("[data-zone]").all():
                    for button in zone.locator("button:visible:enabled").all()[:3]:
                        yield "a touch, until its button is down", phone.time_press(button)


def replay(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium, Phone(chromium) as phone:
        [player] = arranged(server, partial(inputs.finished, size=size, rng=rng), 1)
        address = phone.open(player.link).url
        phone.slow_line()
        phone.slow_processor()
        yield "a replay to open", phone.visit(f"{address}/replay", "#beat .outcome")
        stops = phone.page.evaluate("JSON.parse(window['first-message'].text).contents.stops")
        stop = len(stops) * 9 // 10
        seek = partial(phone.page.fill, "#scrubber", str(stop))
        yield "a seek in a replay", *phone.time(seek, f"#table[data-seq='{stops[stop]}']")


def _sheets(phone: Phone) -> Iterator[Timing]:
    for sheet, control, content in (
        ("a player's sheet", ".player[data-sheet] >> nth=-1", ".portrait"),
        ("the menu", "#open-menu", "#keepsakes"),
        ("the log", "#sheet [data-sheet=log]", ".log"),
    ):
        shown, filled = phone.time_tap(control, "#sheet[open]", f"#sheet {content}")
        yield from [("a tap that opens a sheet", shown), (f"{sheet} to fill", filled)]
        if sheet != "the menu":
            phone.close_sheet()


def _talk(phone: Phone) -> Iterator[Timing]:
    yield "a tap on the chat", *phone.time_tap("#open-chat", "#side[open]")
    yield "a tap on a quick remark", *phone.time_tap("[data-remark]:visible", ".note-bubble")
    yield "a tap on a reaction", *phone.time_tap("[data-react]", "[data-react][aria-pressed=true]")
    if phone.page.is_enabled("#earlier"):
        yield "a tap on Earlier", *phone.time_tap("#earlier", "#later[aria-disabled=false]")


def _move(phone: "_Mover", chromium: Browser, theirs: Player) -> Iterator[Timing]:
    with Phone(chromium) as other:
        other.slow_line()
        other.open(theirs.link)
        other.watch_for(f"#table:not([data-seq='{other.seq}'])", after_touch=False)
        phone.move()
        yield from phone.timings
        yield "a move, until another player sees it", *other.painted(since=phone.touched)


def _share(phone: Phone) -> Iterator[Timing]:
    yield "a tap that opens a sheet", *phone.time_tap("#details", "#sheet[open]")
    shown, drawn = phone.time_tap("#sheet [data-share]", f"{BUSY}, #shared-link", "#shared-picture")
    yield from [("a tap on Share", shown), ("a shared picture", drawn)]
    phone.close_sheet()


class _Mover(Phone):
    """Times each tap on the way to a move."""

    def __init__(self, chromium: Browser) -> None:
        super().__init__(chromium)
        self.timings: list[Timing] = []

    def tap(self, control: Locator) -> None:
        [shown] = self.time_tap(control, f"{BUSY}, #writer[open], [data-pick]")
        self.timings.append(("a tap on a card, a choice or Send", shown))
